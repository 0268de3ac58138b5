import type { Repo } from "../../skill/repo.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { parseData } from "./data/parse.ts";
import { SUITE_FILE } from "./find/names.ts";
import { type EvalLocation, type PossibleSuite, walk } from "./find/walk.ts";
import { withoutScaffold } from "./placeholders.ts";
import { skillsNamedBy } from "./readers/case.ts";
import { readCaseFolder } from "./readers/case-folder.ts";
import { readCaseList } from "./readers/case-list.ts";
import { readDotnet } from "./readers/dotnet.ts";
import { readHarbor } from "./readers/harbor.ts";
import { Includes } from "./readers/includes.ts";
import { readMarkdown } from "./readers/markdown.ts";
import { markOf, withMark } from "./readers/marks.ts";
import { readPluginEval } from "./readers/plugin-eval.ts";
import { readPromptfoo } from "./readers/promptfoo.ts";
import type { SuiteContent } from "./readers/reader.ts";
import { readSkillUp } from "./readers/skill-up.ts";
import { readSkillgrade } from "./readers/skillgrade.ts";
import { readTessl } from "./readers/tessl.ts";
import { readVally } from "./readers/vally.ts";
import { readWaza } from "./readers/waza.ts";
import { patternRejections } from "./rejections/patterns.ts";
import { checkShape } from "./shape.ts";
import { type EvalCase, type EvalSuite, hasExpectedResult } from "./types.ts";

// The first reader that knows the content wins, so the most general comes last.
const DATA_READERS = [readSkillgrade, readWaza, readVally, readSkillUp, readPromptfoo, readDotnet, readCaseList];
const FOLDER_READERS = [readHarbor, readTessl, readPluginEval, readCaseFolder];

/** A key that only a suite would have. `input` and `expected` alone are also how a script's unit tests read. */
const SUITE_KEY =
  /(?:^|[\s"',;{])(?:(?:user_|initial_)?prompt|query|question|instruction|should_trigger\w*|stimuli|vars|providers|tasks_from)["']?[:,;\t\r\n]/i;
/** What git writes for a symlink where there are none. It is no suite, and the one that it names is read where it lies. */
const FLATTENED_LINK = /^[\w./-]{1,200}\.(?:jsonl?|ya?ml|[ct]sv)$/;
const NAMED_SKILL = /\bskill(?:_name)?"?: *["']?([\w:-]{1,100})/;

/** A reader gives undefined for what is not in its format. */
function firstContent<Input extends unknown[]>(
  readers: readonly ((...input: Input) => SuiteContent | undefined)[],
  ...input: Input
): SuiteContent | undefined {
  for (const read of readers) {
    const content = read(...input);
    if (content) return content;
  }
  return undefined;
}

function readData(
  file: TextFile,
  { name, forEvals, isMeant }: PossibleSuite,
  includes: Includes,
): SuiteContent | undefined {
  if (FLATTENED_LINK.test(file.text)) return undefined;
  const hasSuiteKey = SUITE_KEY.test(file.text);
  if (!forEvals && !hasSuiteKey) return undefined;
  const root = parseData(file, includes.problems);
  if (!root) {
    const about = NAMED_SKILL.exec(file.text)?.slice(1);
    return isMeant || (forEvals && hasSuiteKey) ? { format: "unknown", cases: [], about } : undefined;
  }
  const content = firstContent(DATA_READERS, root, includes);
  if (!content && !SUITE_FILE.test(name)) return undefined;
  for (const problem of checkShape(root, name, content)) includes.problems.push(problem);
  const isBlank = root.value === null || (root.isMap && root.keys.every((key) => key === "skill_name"));
  const found = content ?? { format: isBlank ? "case-list" : "unknown", cases: [] };
  const about = [...(found.about ?? []), ...skillsNamedBy(root)];
  const mark = markOf(root);
  if (mark) return { format: found.format, cases: withMark(found.cases, mark), about };
  const patterns = () => [root, ...includes.included].flatMap((one) => patternRejections(one, "any"));
  return { rejections: content && patterns, ...found, about };
}

function gradesPrompts({ cases }: SuiteContent): boolean {
  const isGraded = (one: EvalCase): boolean =>
    hasExpectedResult(one) || one.trigger !== "unknown" || Boolean(one.reaches?.length);
  // A runner's config can hold a template such as `{prompt}`, which its cases fill in.
  if (cases.length === 1 && /^\{+ ?[\w.]+ ?\}+$/.test(cases[0]?.prompt.text ?? "")) return false;
  return cases.some(isGraded) || cases[0]?.prompt.file.text.includes("should_trigger") === true;
}

/** Undefined for what turns out not to be a suite. */
export function readSuite(repo: Repo, candidate: PossibleSuite): EvalSuite | undefined {
  const { path, names, isMeant } = candidate;
  const includes = new Includes(repo);
  const content = names
    ? firstContent(FOLDER_READERS, path, names, includes)
    : path.endsWith(".md")
      ? readMarkdown(includes.open(path))
      : readData(includes.open(path), candidate, includes);
  // Any list of strings or records reads as prompts, so one that nothing marks as a suite must grade them.
  if (!content || (content.format === "case-list" && !isMeant && !gradesPrompts(content))) return undefined;
  const cases = withoutScaffold(content.cases);
  return { ...content, path, paths: names ? [path] : includes.paths, cases, problems: includes.problems };
}

export function unknownSuite(path: string): EvalSuite {
  return { format: "unknown", path, paths: [path], cases: [], problems: [] };
}

/** Reads each candidate that an earlier suite has not included. */
export function* readEach(
  repo: Repo,
  candidates: readonly PossibleSuite[],
): Generator<[PossibleSuite, EvalSuite | undefined]> {
  const taken = new Set<string>();
  for (const candidate of candidates) {
    if (taken.has(candidate.path)) continue;
    const suite = readSuite(repo, candidate);
    for (const path of suite?.paths ?? []) taken.add(path);
    yield [candidate, suite];
  }
}

/** A page or a data file among evals, with enough in it to be a case in some form that no reader knows. */
function looksLikeEvals(repo: Repo, { path, name, forEvals }: PossibleSuite): boolean {
  if (!forEvals) return false;
  const { text } = repo.open(path);
  return name.endsWith(".md") ? text.length > 200 && /scenario|prompt|expect/i.test(text) : text.trim().length > 20;
}

/** Every suite at or below the locations. If there is none, the first file that looks like one. */
export function readSuites(repo: Repo, locations: readonly EvalLocation[]): EvalSuite[] {
  const { candidates, others } = walk(repo, locations);
  const suites = [...readEach(repo, candidates)].flatMap(([, suite]) => suite ?? []);
  if (suites.length > 0) return suites;
  const sign =
    others.find((path) => repo.stat(path)?.size) ?? candidates.find((one) => looksLikeEvals(repo, one))?.path;
  return sign === undefined ? [] : [unknownSuite(sign)];
}
