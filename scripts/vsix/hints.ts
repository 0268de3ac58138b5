interface Schema {
  title?: string;
  description?: string;
  $ref?: string;
  type?: string | string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
}

/** What VS Code offers as a value, which it would otherwise work out from the type. */
const VALUES: Record<string, unknown[]> = { string: ["$1"], array: [["^$1"]], boolean: [true, false] };

/**
 * The schema's names and descriptions, and none of its demands. The server accepts spellings and shapes that no schema
 * lists, and reports the real faults itself, so a schema that judged would flag good files and double the rest.
 */
export function hintsOnly({ title, description, $ref, type, items, properties, definitions }: Schema): object {
  const each = (named?: Record<string, Schema>) =>
    named && Object.fromEntries(Object.entries(named).map(([name, schema]) => [name, hintsOnly(schema)]));
  return {
    title,
    description,
    $ref,
    defaultSnippets: VALUES[[type].flat()[0] ?? ""]?.map((body) => ({ body })),
    items: items && hintsOnly(items),
    properties: each(properties),
    definitions: each(definitions),
  };
}
