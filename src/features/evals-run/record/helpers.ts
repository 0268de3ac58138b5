import type { TaskCase } from "../../../analysis/suites/runnable/types.ts";
import { countShared, groupBy } from "../../../base/text/collections.ts";
import { excerpt } from "../../../base/text/wording.ts";
import { isScript, isTestMaterial } from "../../../skill/file-kinds.ts";
import { basename } from "../../../skill/paths.ts";
import type { TraceEvent } from "../agents/agent.ts";
import { placesIn } from "../skill-use.ts";
import { interpreterOf, partsOf } from "./commands.ts";

// The scripts that an agent wrote for its own use, and which of them are the same from run to run.

export interface Helper {
  /** Its file's name, or such as `inline python`. */
  readonly name: string;
  /** The words of its code. Undefined for a file that was gone when the run ended. */
  readonly words: ReadonlySet<string> | undefined;
}

export interface HelperSources {
  readonly events: readonly TraceEvent[];
  readonly task: TaskCase;
  /** The skill's own. */
  readonly files: readonly string[];
  /** The text of each script that the run left behind, by its name. */
  readonly left: ReadonlyMap<string, string | undefined>;
  /** Whether the agent reports its writes. Otherwise whatever it left is taken for its writing. */
  readonly showsWrites: boolean;
}

/** Shorter code is a one-liner, which is cheaper to type than to look up. */
const SHORTEST_INLINE = 200;
const MOST_HELPERS = 20;
/** The share of their words that two scripts have in common, if they do one job. */
const ALIKE = { sameName: 0.4, otherName: 0.6 };
const ASKS_FOR_CODE =
  /\b(?:write|create|make|generate|build|give|implement|fix|add)\b[^.\n]{0,60}\b(?:script|program|function|code|module|tool|cli)s?\b/i;

function wordsIn(code: string | undefined): ReadonlySet<string> | undefined {
  return code === undefined ? undefined : new Set(code.toLowerCase().match(/[\p{L}_][\p{L}\d_]+/gu));
}

/** Those that it wrote and then ran, and that the case did not ask for, give or check. */
export function helpersIn({ events, task, files, left, showsWrites }: HelperSources): Helper[] {
  const asked = JSON.stringify([task.prompts, task.checks, task.setup, task.inputs.map(({ to }) => to)]);
  const wantsCode = task.prompts.some((prompt) => ASKS_FOR_CODE.test(prompt));
  const given = new Set(files.map((path) => basename(path)));
  const isOwn = (name: string): boolean =>
    isScript(name) &&
    !isTestMaterial(name) &&
    !given.has(name) &&
    !asked.includes(name) &&
    !(wantsCode && left.has(name));
  const written = new Map(showsWrites ? [] : left);
  const found = new Map<string, Helper>();
  for (const event of events) {
    const name = basename(placesIn(event));
    // What it read before writing was there already.
    if (event.type === "read" && !written.has(name)) given.add(name);
    if (event.type === "write") written.set(name, left.get(name));
    if (event.type !== "command") continue;
    const { calls, inline, written: targets } = partsOf(event.command);
    for (const { path, text } of targets) written.set(basename(path), left.get(basename(path)) ?? text);
    for (const words of calls) {
      const run = (interpreterOf(words) ? words.find(isScript) : words[0]) ?? "";
      const script = basename(run.replaceAll("\\", "/"));
      if (written.has(script) && isOwn(script))
        found.set(script, { name: script, words: wordsIn(written.get(script)) });
    }
    for (const { language, text } of inline)
      if (text.length >= SHORTEST_INLINE) found.set(text, { name: `inline ${language}`, words: wordsIn(text) });
  }
  return [...found.values()].slice(0, MOST_HELPERS);
}

function isAlike(a: Helper, b: Helper): boolean {
  const isNamesake = a.name === b.name && isScript(a.name);
  if (!a.words || !b.words) return isNamesake;
  const shared = countShared(a.words, b.words);
  return shared / (a.words.size + b.words.size - shared) >= (isNamesake ? ALIKE.sameName : ALIKE.otherName);
}

/** For each run, a name for each helper that another run wrote too. Alike helpers get one name, and no others have it. */
export function sharedHelpers<Run>(helpers: ReadonlyMap<Run, readonly Helper[]>): Map<Run, string[]> {
  const groups: { run: Run; helper: Helper }[][] = [];
  for (const [run, own] of helpers) {
    for (const helper of own) {
      const group = groups.find(([first]) => first && isAlike(first.helper, helper));
      if (group) group.push({ run, helper });
      else groups.push([{ run, helper }]);
    }
  }
  const named = new Map<Run, string[]>();
  const taken = new Map<string, number>();
  for (const group of groups) {
    const runs = new Set(group.map(({ run }) => run));
    if (runs.size < 2) continue;
    const names = [...groupBy(group, ({ helper }) => excerpt(helper.name, 80))];
    const [name = ""] = names.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    const number = (taken.get(name) ?? 0) + 1;
    taken.set(name, number);
    for (const run of runs) named.set(run, [...(named.get(run) ?? []), number > 1 ? `${name} (${number})` : name]);
  }
  return named;
}
