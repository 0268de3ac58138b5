import { tokens } from "../../../base/text/tokens/count.ts";
import { plural } from "../../../base/text/wording.ts";
import { body, bodyTokens } from "../../../skill/facts/body.ts";
import { canNameFiles, isCode, isTestMaterial } from "../../../skill/file-kinds.ts";
import { basename, dirname } from "../../../skill/paths.ts";
import { isSample } from "../../../skill/samples.ts";
import type { Skill } from "../../../skill/skill.ts";
import { hasRead, mayHaveRead, onOccasion } from "./file-use.ts";
import { pointersIn } from "./places.ts";
import { isUnconditional } from "./pointers.ts";
import { casesOf, evidence, outOf, quoted, type Seen } from "./seen.ts";
import type { Observation } from "./types.ts";

// Files that every run reads, and files that none does.

const PROSE = /\.(?:md|mdx|markdown|txt|rst)$/i;
const DATA = /\.(?:json|ya?ml|toml|csv|tsv|xml)$/i;
const FOR_PEOPLE = /^(?:readme|licen[cs]e|copying|notice|change|contributing|third[-_]party|requirements)/i;

/** Those that fit in the body together, the smallest first. */
export function* alwaysRead(seen: Seen, skill: Skill): Generator<Observation> {
  const { summary, loaded, limits } = seen;
  const cases = casesOf(loaded).length;
  if (cases < 2) return;
  const files = summary.files
    .filter((path) => PROSE.test(path) && !isSample(path))
    .flatMap((path) => {
      const readers = loaded.filter((run) => hasRead(run, path));
      if (readers.length < limits.everyRun * loaded.length || casesOf(readers).length < cases) return [];
      const pointers = pointersIn(seen, path);
      // A suite that is all on the file's subject says nothing of the skill's other uses.
      if (!pointers.some(isUnconditional) && onOccasion(seen, pointers).length === cases) return [];
      const file = skill.open(path);
      if (!file || file.problem || file.lines.count >= limits.maxBodyLines) return [];
      return { path, readers, at: pointers[0], cost: tokens(file.text), lines: file.lines.count };
    })
    .sort((a, b) => a.cost - b.cost);
  const { lines: entry } = skill.entry;
  let [bodyCost, bodyLines] = [bodyTokens(skill), entry.count - entry.lineAt(body(skill).start) + 1];
  for (const { path, readers, at, cost, lines } of files) {
    if (bodyCost + cost > limits.maxBodyTokens || bodyLines + lines >= limits.maxBodyLines) continue;
    [bodyCost, bodyLines] = [bodyCost + cost, bodyLines + lines];
    yield {
      kind: "always-read",
      subject: path,
      message: `${quoted(path)} was read in ${outOf(readers, loaded)} that loaded the skill, so keeping it apart saves nothing and costs a step`,
      help: `Move its ${plural(cost, "token")} into the body, which has room for them.`,
      ...evidence(readers, loaded),
      at,
    };
  }
}

/** A script may open it unseen, and another page may give its occasion. */
function isUsedElsewhere(skill: Skill, files: readonly string[], path: string, isNamed: boolean): boolean {
  const folder = path.includes("/") ? basename(dirname(path)) : undefined;
  const others = files.filter((one) => one !== path && canNameFiles(one) && (isCode(one) || !isNamed));
  return [...others, ...(isNamed ? [] : [skill.location.entryName])].some((other) => {
    const text = skill.open(other)?.text ?? "";
    if (text.includes(basename(path))) return true;
    // The folder as a whole, and not on the way to another file.
    const tails = folder ? text.split(folder).slice(1) : [];
    return tails.some((tail) => (isCode(other) ? /^\/?["'`]|^\/[*{$]/ : /^\/(?![\w-]{1,200}\.\w)/).test(tail));
  });
}

export function* neverRead(seen: Seen, skill: Skill): Generator<Observation> {
  const { summary, runs, loaded, limits } = seen;
  for (const path of summary.files) {
    if (!(PROSE.test(path) || DATA.test(path)) || FOR_PEOPLE.test(basename(path)) || isTestMaterial(path)) continue;
    if (runs.some((run) => mayHaveRead(run, path))) continue;
    const pointers = pointersIn(seen, path);
    const isNamed = pointers.length > 0;
    if (!isNamed && !(PROSE.test(path) && /^references?\//.test(path))) continue;
    // With no occasion given, any run might have read it. With one, only the cases on that occasion count.
    const isOpen = pointers.every(isUnconditional);
    const due = isOpen ? loaded : onOccasion(seen, pointers).flat();
    if (due.length < limits.minRepeats || isUsedElsewhere(skill, summary.files, path, isNamed)) continue;
    const which = isOpen ? "that loaded the skill" : "whose prompts call for it";
    yield {
      kind: "never-read",
      subject: path,
      message: `${quoted(path)} was read in none of the ${plural(due.length, "run")} ${which}`,
      help: isOpen
        ? "Delete it, or say when to read it."
        : "Delete it if those cases do well enough, or say what it holds that they need.",
      ...evidence(due, due),
      at: pointers[0],
      // `assets/unreferenced` has it.
      reportOnly: !isNamed || undefined,
    };
  }
}
