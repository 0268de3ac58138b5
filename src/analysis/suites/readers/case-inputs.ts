import { excerpt } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { absolute, child, dirname, isInside } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import type { Skill } from "../../../skill/skill.ts";
import { type CaseDetails, type StatedInput, unsupported } from "../details.ts";
import { findInput } from "../inputs.ts";
import type { CaseInput } from "../runnable/types.ts";
import { placementOf } from "./placement.ts";

const SOURCE_KEYS = ["src", "source", "from"];
const PLACE_KEYS = ["dest", "destination", "to", "target", "path", "name", "filename"];

/** The file or folder that a suite names, looked for first in the `bases` that its format has. */
export function inputAt(skill: Skill, source: Datum, to: string, bases: readonly string[] = []): StatedInput {
  const written = source.text.replaceAll("\\", "/");
  const from =
    bases.map((base) => absolute(base, written)).find((path) => skill.repo.stat(path)) ?? findInput(skill, source);
  if (from) return { to, from };
  const isInRepo = isInside(skill.repo.root, absolute(dirname(source.file.path), written));
  return unsupported(
    `its input "${excerpt(source.text)}" ${from === null && isInRepo ? "is missing from" : "is not a file in"} the repository`,
  );
}

/** An object that says where an input goes, with its content or its source. */
export function mappedInput(skill: Skill, entry: Datum, bases?: readonly string[]): StatedInput {
  const place = entry.scalar(...PLACE_KEYS);
  const source = entry.scalar(...SOURCE_KEYS) ?? place;
  const content = entry.get("content", "contents");
  if (place && content)
    return {
      to: place.text,
      content: content.isMap || content.isList ? JSON.stringify(content.value, null, 2) : content.exact,
    };
  return source ? inputAt(skill, source, (place ?? source).text, bases) : unsupported("one of its inputs has no path");
}

/** All that a folder holds, for the top of the workspace. */
export function contentsOf(repo: Repo, folder: string, skips: (name: string) => boolean = () => false): CaseInput[] {
  return repo.list(folder).flatMap(({ name }) => (skips(name) ? [] : { to: name, from: child(folder, name) }));
}

/** An entry that gives a source alone. */
function unplaced(entry: Datum): Datum | undefined {
  if (!entry.isMap) return entry.text ? entry : undefined;
  const paths = [entry.scalar(...SOURCE_KEYS), entry.scalar(...PLACE_KEYS)].filter((one) => one !== undefined);
  return paths.length === 1 && !entry.get("content", "contents") ? paths[0] : undefined;
}

function placedInputs(skill: Skill, entry: Datum): StatedInput[] {
  if (!entry.isMap) return [];
  if (entry.get(...SOURCE_KEYS, ...PLACE_KEYS, "content")) return [mappedInput(skill, entry)];
  return entry.keys.map((to) => {
    const content = entry.get(to)?.value;
    return typeof content === "string" ? { to, content } : unsupported(`its input "${excerpt(to)}" has no text`);
  });
}

/** The `files` of evals.json: paths, objects, or one object from each path to its content. */
export function listedInputs(
  skill: Skill,
  entries: readonly Datum[],
  prompt: string,
): Pick<CaseDetails, "inputs" | "taskObstacle"> {
  const sources = entries.flatMap((entry) => unplaced(entry) ?? []);
  const { places, elsewhere } = placementOf(
    sources.map(({ text }) => text),
    prompt,
  );
  return {
    inputs: [
      ...sources.map((source, at) => inputAt(skill, source, places[at] as string)),
      ...entries.filter((entry) => !unplaced(entry)).flatMap((entry) => placedInputs(skill, entry)),
    ],
    taskObstacle: elsewhere && `its prompt expects an input at ${excerpt(elsewhere)}, outside the workspace`,
  };
}
