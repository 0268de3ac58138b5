import type { RecordedTaskRun } from "../../../analysis/results/summary.ts";
import { wordSet } from "../../../base/text/collections.ts";
import { isCode } from "../../../skill/file-kinds.ts";
import { ancestors, basename } from "../../../skill/paths.ts";
import type { TraceEvent } from "../agents/agent.ts";
import { placesIn } from "../skill-use.ts";
import { partsOf } from "./commands.ts";

// When, and how, a run came to the skill's files.

/** Programs that look around or make ready, and do none of the task. */
const LOOKS = wordSet(
  "cat head tail sed awk nl less more ls find tree pwd cd echo printf grep rg egrep wc file stat which type test [ " +
    "git mkdir true sort get-content get-childitem",
);
const SEARCHES = /^(?:e?grep|rg|ag|select-string|xargs)$/i;
const SEARCH_TOOL = /grep|search|read_many|^rg$/i;

/** A name for each piece of work in a step, which is the same if that work is done again. */
function workIn(event: TraceEvent): string[] {
  if (event.type === "write") return [basename(placesIn(event))];
  if (event.type !== "command") return [];
  const { calls, written } = partsOf(event.command);
  const run = calls.filter(([program = ""]) => !LOOKS.has(basename(program).toLowerCase()));
  return [...written.map(({ path }) => basename(path)), ...run.map((words) => words.join(" "))];
}

/** The skill's files and folders that a step went through without opening one file; `.` for all of it. */
function searchedIn(event: TraceEvent, name: string, places: ReadonlySet<string>): string[] {
  const text = placesIn(event);
  const isSearch =
    event.type === "tool"
      ? SEARCH_TOOL.test(event.name)
      : event.type === "command" &&
        (text.includes("*") || partsOf(text).calls.some(([program = ""]) => SEARCHES.test(basename(program))));
  if (!isSearch) return [];
  return text.split(/[\s"',;|&()]+/).flatMap((word) => {
    const [, inside] = `${word}/`.split(`skills/${name}/`);
    const place = (inside ?? word).replace(/[^/]*[*?{].*/, "").replace(/^\.\/|\/{1,9}$/g, "");
    if (inside !== undefined && place === "") return ".";
    return places.has(place) ? place : [];
  });
}

export function readingIn(
  events: readonly TraceEvent[],
  reads: readonly string[],
  skill: { name: string; files: readonly string[] },
): Pick<RecordedTaskRun, "late" | "redone" | "searched"> {
  const work = events.map(workIn);
  const firstUse = (path: string): number =>
    events.findIndex((event) => (event.type === "read" || event.type === "command") && placesIn(event).includes(path));
  // What is done before the skill loads is not the body's doing.
  const load = Math.max(
    0,
    events.findIndex(({ type }) => type === "skill"),
  );
  const before = (path: string): string[] => work.slice(load, Math.max(0, firstUse(path))).flat();
  const late = reads.filter((path) => !isCode(path) && before(path).length > 0);
  const redone = late.filter((path) => {
    const after = new Set(work.slice(firstUse(path)).flat());
    return before(path).some((one) => after.has(one));
  });
  const places = new Set(skill.files.flatMap((path) => [...ancestors(`/${path}`)].map((one) => one.slice(1))));
  places.delete("");
  const searched = [...new Set(events.flatMap((event) => searchedIn(event, skill.name, places)))].filter(
    (place) => !reads.includes(place),
  );
  const some = (paths: string[]): string[] | undefined => (paths.length > 0 ? paths : undefined);
  return { late: some(late), redone: some(redone), searched: some(searched) };
}
