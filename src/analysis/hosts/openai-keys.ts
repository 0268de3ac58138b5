import { distance } from "fastest-levenshtein";
import { type Document, isMap, isScalar, isSeq } from "yaml";
import schema from "../../../schemas/openai-yaml.schema.json" with { type: "json" };
import type { Span } from "../../base/text/span.ts";

/** A key of `agents/openai.yaml` that Codex would read at another level, or under another spelling. */
export interface MisplacedKey {
  /** As Codex spells it. */
  readonly key: string;
  readonly typed: string;
  /** The top-level section that it belongs in. */
  readonly home: string;
  /** The keys that it stands under, joined by dots. Empty at the top. */
  readonly under: string;
  readonly at: Span;
}

const fold = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");

/** Each key and its section, by its folded name. No name is used in two sections. */
const KEYS = new Map(
  Object.entries(schema.properties).flatMap(([home, { properties }]) =>
    Object.keys(properties).map((key) => [fold(key), { home, key }] as const),
  ),
);

/** The key of this name, or a long one that it misses by one letter. */
function keyLike(typed: string): Pick<MisplacedKey, "home" | "key"> | undefined {
  const name = fold(typed.slice(typed.lastIndexOf(".") + 1));
  const isNear = (known: string): boolean =>
    known.length >= 10 && Math.abs(known.length - name.length) <= 1 && distance(known, name) === 1;
  return KEYS.get(name) ?? [...KEYS].find(([known]) => isNear(known))?.[1];
}

/** Other formats use these names too, so their value must look like Codex's. */
function isCodexValue(key: string, value: unknown): boolean {
  if (key === "tools") return isSeq(value) && value.items.some((item) => isMap(item) && item.has("value"));
  return key !== "products" && isScalar(value);
}

function* search(document: Document, node: unknown, above: readonly string[]): Iterable<MisplacedKey> {
  if (!isMap(node)) return;
  for (const { key: name, value } of node.items) {
    if (!isScalar(name) || !name.range) continue;
    const typed = String(name.value);
    const known = keyLike(typed);
    // A stray copy of a key that is also where it belongs costs nothing.
    if (known && !document.hasIn([known.home, known.key]) && isCodexValue(known.key, value)) {
      yield { ...known, typed, under: above.join("."), at: { start: name.range[0], end: name.range[1] } };
    } else yield* search(document, value, [...above, typed]);
  }
}

export function misplacedKeys(document: Document | undefined): MisplacedKey[] {
  return document ? [...search(document, document.contents, [])] : [];
}
