import type { Datum } from "../../../skill/facts/datum.ts";
import { absolute, dirname } from "../../../skill/paths.ts";
import type { Includes } from "./includes.ts";

const IMPORT = "$import";
const MOST_DEPTH = 32;

/** A file, a glob, or a folder, which stands for the YAML files in and below it. */
function filesOf(reference: Datum, includes: Includes): Datum[] {
  const { file, text } = reference;
  const isFolder = includes.repo.stat(absolute(dirname(file.path), text))?.kind === "folder";
  if (!isFolder) return includes.load(reference);
  const inside = (suffix: string): Datum[] => includes.load(reference.holding(`${text}/**/*.${suffix}`));
  return [...inside("yaml"), ...inside("yml")];
}

/** The items of a section, with each `$import` replaced by what it names. The keys beside it win. */
export function imported(section: Datum | undefined, includes: Includes, trail: readonly string[] = []): Datum[] {
  return (section?.items ?? []).flatMap((item) => {
    if (!item.get(IMPORT)) return item;
    const { [IMPORT]: _, ...own } = item.value as object & Record<string, unknown>;
    const above = [...trail, item.file.path];
    return item
      .all(IMPORT)
      .flatMap((reference) => filesOf(reference, includes))
      .filter(({ file }) => !above.includes(file.path))
      .flatMap((root) => imported(root, includes, above))
      .map((one) => (one.isMap ? one.holding({ ...(one.value as object), ...own }) : one));
  });
}

/** A suite's file, over the one that an `$import` at its top names. */
export function importedRoot(root: Datum, includes: Includes, trail: readonly string[] = []): Datum {
  const above = [...trail, root.file.path];
  const [base, other] = root.all(IMPORT).flatMap((reference) => filesOf(reference, includes));
  // Several files make a list, which skillgrade refuses here.
  if (!base?.isMap || other || above.includes(base.file.path) || above.length > MOST_DEPTH) return root;
  return importedRoot(base, includes, above).under(root, IMPORT);
}
