import { isCode } from "../../../skill/file-kinds.ts";
import { mean } from "../statistics.ts";
import { chanceOfLink, type Outcome } from "./chance.ts";
import { hasRead, isCheckedFor, mayHaveRead, onOccasion } from "./file-use.ts";
import { pointersIn } from "./places.ts";
import { isForAfterwards } from "./pointers.ts";
import { byTask, casesOf, evidence, namedCases, outOf, quoted, type Seen, type SeenRun } from "./seen.ts";
import type { Observation } from "./types.ts";

// Files that a run needed, and read too late or not at all.

/** An observation, with the runs whose failure it accounts for. */
export interface Need extends Observation {
  readonly explains: readonly SeenRun[];
}

/** The runs of the cases in which some were `marked` and some not, and whether the marked did worse. */
interface Contrast {
  readonly marked: readonly SeenRun[];
  readonly others: readonly SeenRun[];
  readonly chance: number;
}

function contrast(runs: readonly SeenRun[], isMarked: (run: SeenRun) => boolean): Contrast | undefined {
  const mixed = byTask(runs).filter((group) => group.some(isMarked) && !group.every(isMarked));
  if (mixed.length === 0) return undefined;
  const outcomes = (group: readonly SeenRun[]): Outcome[] => {
    const usual = mean(group.map(({ score = 0 }) => score));
    return group.map((run) => ({ marked: isMarked(run), bad: run.failed && (run.score ?? 0) < usual - 1e-9 }));
  };
  const all = mixed.flat();
  const chance = chanceOfLink(mixed.map(outcomes));
  return { marked: all.filter(isMarked), others: all.filter((run) => !isMarked(run)), chance };
}

/** The files whose contrast is beyond chance, given how many were tried. */
function beyondChance(seen: Seen, contrastOf: (path: string) => Contrast | undefined): Map<string, Contrast> {
  const read = new Set(seen.loaded.flatMap(({ reads = [] }) => reads));
  const tried = [...read].flatMap((path) => {
    const found = contrastOf(path);
    return found ? [[path, found] as const] : [];
  });
  return new Map(tried.filter(([, { chance }]) => chance * tried.length <= seen.limits.chance));
}

const failedIn = (runs: readonly SeenRun[]): SeenRun[] => runs.filter(({ failed }) => failed);

/** The runs of the cases that ask for a file, and that fail without it time after time. */
function goWithout(seen: Seen, path: string): SeenRun[] {
  const { loaded, limits } = seen;
  const failing = byTask(loaded).filter((runs) => {
    const unread = runs.filter((run) => !mayHaveRead(run, path));
    const isAlwaysSo = failedIn(unread).length >= Math.max(limits.minCaseRuns, limits.everyRun * unread.length);
    // If it fails with the file too, the file is not what it lacks.
    return isAlwaysSo && failedIn(runs).length <= unread.length;
  });
  if (failing.length === 0) return [];
  const asking = new Set(onOccasion(seen, pointersIn(seen, path)).flat());
  return failing.flat().filter((run) => (asking.has(run) || isCheckedFor(seen, run, path)) && !mayHaveRead(run, path));
}

export function* missed(seen: Seen): Generator<Need> {
  const linked = beyondChance(seen, (path) => contrast(seen.loaded, (run) => !mayHaveRead(run, path)));
  for (const path of seen.summary.files) {
    const link = linked.get(path);
    const without = link?.marked ?? goWithout(seen, path);
    const explains = failedIn(without);
    if (explains.length === 0) continue;
    const [use, used] = isCode(path) ? ["run", "ran"] : ["read", "read"];
    yield {
      kind: "missed",
      subject: path,
      message: link
        ? `${quoted(path)} was needed and missed: ${outOf(explains, without)} that did not ${use} it failed, against ${outOf(failedIn(link.others), link.others)} that ${used} it`
        : `${quoted(path)} was needed and missed: it is meant for ${namedCases(casesOf(without))}, where ${outOf(explains, without)} that did not ${use} it failed`,
      help: `Reword the pointer as an order, with its occasion and what the file gives: "When …, ${use} this first for …".`,
      ...evidence(explains, without),
      at: pointersIn(seen, path)[0],
      explains,
    };
  }
}

/** Reading in mid-task is what a reference is for. It is too late only if that cost a pass, or work done twice. */
export function* late(seen: Seen): Generator<Need> {
  const { summary, loaded, limits, skill } = seen;
  const readersOf = (path: string): SeenRun[] => loaded.filter((run) => hasRead(run, path));
  const linked = beyondChance(seen, (path) => contrast(readersOf(path), (run) => run.late?.includes(path) ?? false));
  for (const path of summary.files) {
    const [link, readers] = [linked.get(path), readersOf(path)];
    const redone = readers.filter((run) => run.redone?.includes(path));
    const isWasteful = skill && redone.length >= Math.max(limits.minRepeats, readers.length / 2);
    if (!link && !isWasteful) continue;
    const pointers = pointersIn(seen, path);
    if (pointers.some(isForAfterwards) || (!link && pointers.some(({ isLaterStep }) => isLaterStep))) continue;
    const explains = failedIn(link?.marked ?? []);
    yield {
      kind: "late",
      subject: path,
      message: link
        ? `${quoted(path)} is read too late: ${outOf(explains, link.marked)} that began the work first failed, against ${outOf(failedIn(link.others), link.others)} that read it in time`
        : `${quoted(path)} is read too late: ${outOf(redone, readers)} that read it then did earlier work again`,
      help: "Point to it before the first step that depends on it.",
      ...(link ? evidence(explains, link.marked) : evidence(redone, readers)),
      at: pointers[0],
      explains,
    };
  }
}
