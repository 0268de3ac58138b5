import { escaped } from "../../../analysis/suites/checks/pattern.ts";
import { fenced } from "../../../llm/fence.ts";
import type { TraceEvent } from "../agents/agent.ts";
import { placesIn } from "../skill-use.ts";
import type { Output } from "../workspace/outputs.ts";
import { officeText } from "./office-text.ts";

/** In characters. */
const ROOM = { answer: 40_000, file: 30_000, files: 100_000, step: 2000, steps: 30_000 };
const MOST_FILES_LISTED = 200;
/** Commands that only show a file or a folder. */
const LOOKS = /^\W*(?:cat|sed|head|tail|nl|less|ls|find|tree|rg|grep|wc|test|type|Get-Content)\b/;

const MASKED =
  "The run held a credential in full. It was masked afterwards, as [hidden] or with asterisks, and not by the agent.";

/** A finished run, apart from which side it was on. */
export interface RunOutput {
  readonly answers: readonly string[];
  readonly events: readonly TraceEvent[];
  readonly outputs: readonly Output[];
  readonly deleted: readonly string[];
  readonly masked?: boolean | undefined;
}

/** What a judge is shown of a run. */
export interface JudgeView {
  readonly shown: string;
  /** The same without our own words, as only this may be quoted. */
  readonly quotable: string;
}

function cut(text: string, room: number): string {
  if (text.length <= room) return text;
  const half = Math.floor(room / 2);
  return `${text.slice(0, half)}\n[${text.length - 2 * half} characters are cut here]\n${text.slice(text.length - half)}`;
}

export function stepText(event: TraceEvent): string {
  if (event.type === "skill") return `loaded the skill ${event.name}`;
  if (event.type === "tool") return `used the tool ${event.name} ${event.input}`;
  if (event.type !== "command") return `${event.type === "read" ? "read" : "wrote"} ${event.path}`;
  return `ran ${event.command}${event.exitCode ? ` (exit ${event.exitCode})` : ""}${event.output ? `\n${event.output}` : ""}`;
}

/**
 * A step without its looks at the skill, which tell the side, and would let the skill's own text pass for evidence.
 * The rest of a command stays, since that is the agent's work.
 */
function blinded(event: TraceEvent, skillsFolder: string): TraceEvent | [] {
  const names = (text: string): boolean => text.replace(/\\+/g, "/").includes(skillsFolder);
  if (event.type !== "command") return event.type === "skill" || names(placesIn(event)) ? [] : event;
  let isInSkill = false;
  const parts = event.command.split(/(?<=&&|\|\||[;\n])/);
  const work = parts.filter((part) => {
    if (/^\W*cd /.test(part)) isInSkill = names(part);
    return !(isInSkill || names(part)) || !(LOOKS.test(part) || /^\W*cd /.test(part));
  });
  const showsSkill = parts.some((part) => !work.includes(part) && LOOKS.test(part));
  const output = showsSkill
    ? undefined
    : event.output
        ?.split("\n")
        .filter((line) => !names(line) || /\S\s+\S/.test(line))
        .join("\n");
  const command = work.join("").trim();
  return command === "" ? [] : { ...event, command, output };
}

function fileTexts({ outputs, deleted }: RunOutput): string[] {
  let room = ROOM.files;
  const files = outputs
    .slice(0, MOST_FILES_LISTED)
    .map(({ path, bytes, content, text = content && officeText(path, content) }) => {
      if (text === undefined || room < 200) return `=== ${path} (${bytes} bytes, content not shown)`;
      const shown = cut(text, Math.min(room, ROOM.file));
      room -= shown.length;
      return `=== ${path}\n${shown}`;
    });
  const unlisted = outputs.length > files.length ? [`[${outputs.length - files.length} more files are cut here]`] : [];
  return [...files, ...unlisted, ...deleted.slice(0, MOST_FILES_LISTED).map((path) => `=== ${path} (deleted)`)];
}

/** A path into a skill, up to the skill's own files. */
export function skillPathIn(skillsFolder: string): RegExp {
  const folder = escaped(skillsFolder).replaceAll("/", "[\\\\/]");
  return new RegExp(`(?:\\.[\\\\/])?${folder}[\\\\/][^\\s\\\\/"'\`]+[\\\\/]?`, "g");
}

/** With `blindTo`, the agent's skills folder, nothing of ours shows whether the run had a skill. */
export function judgeView(run: RunOutput, redact: (text: string) => string, blindTo: string | undefined): JudgeView {
  const skillPath = blindTo === undefined ? undefined : skillPathIn(blindTo);
  const clean = (text: string): string => redact(skillPath ? text.replace(skillPath, "") : text);
  const steps = blindTo === undefined ? run.events : run.events.flatMap((event) => blinded(event, blindTo));
  const parts = {
    steps: cut(steps.map((event) => cut(clean(stepText(event)), ROOM.step)).join("\n"), ROOM.steps),
    files: clean(fileTexts(run).join("\n\n")),
    answer: cut(clean(run.answers.join("\n\n[the next turn]\n\n")), ROOM.answer),
  };
  // No part may open or close a tag of the prompt, its own or another's.
  const inert = (text: string): string =>
    text.replace(/<(?=\/?(?:task|reference|steps|files|answer|checks|stages)>)/gi, "&lt;");
  return {
    shown: [
      ...Object.entries(parts).map(([tag, text]) => fenced(tag, inert(text))),
      ...(run.masked ? [MASKED] : []),
    ].join("\n\n"),
    quotable: Object.values(parts).join("\n"),
  };
}
