import { SIDES } from "../../analysis/results/outages.ts";
import { plural } from "../../base/text/wording.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TraceEvent } from "../evals-run/agents/agent.ts";
import { inputText } from "./case-material.ts";
import type { CaseResult, Sample } from "./failures.ts";
import type { Loss } from "./losses.ts";

/** In characters. */
const ROOM = { prompt: 1500, input: 400, check: 400, evidence: 400, step: 240, steps: 2000, answer: 1500, file: 600 };
const MOST = { inputs: 3, checks: 10, evidence: 2, files: 2, reasons: 3 };

/** Masks a text, and then takes out its middle. A secret that was cut first would no longer be recognised. */
export type Clip = (text: string, room: number) => string;

export function clipper(redact: (text: string) => string): Clip {
  return (whole, room) => {
    const text = redact(whole).trim();
    const half = Math.floor(room / 2);
    return text.length <= room
      ? text
      : `${text.slice(0, half)} [${text.length - 2 * half} characters cut] ${text.slice(-half)}`;
  };
}

function quoted(text: string): string {
  return text.replace(/^/gm, "> ");
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}

function stepText(event: TraceEvent): string {
  if (event.type === "skill") return `loaded the skill ${event.name}`;
  if (event.type === "tool") return `used ${event.name} ${event.input}`;
  if (event.type !== "command") return `${event.type === "read" ? "read" : "wrote"} ${event.path}`;
  return `ran ${event.command}${event.exitCode ? `, which exited ${event.exitCode}: ${event.output ?? ""}` : ""}`;
}

function* sampleLines(sample: Sample | undefined, which: string, clip: Clip): Generator<string> {
  const trace = sample?.trial.trace;
  if (!sample || !trace) return;
  const steps = trace.events.map((event) => oneLine(clip(stepText(event), ROOM.step))).join("\n");
  if (steps) yield `The agent's steps in ${which}:\n${quoted(clip(steps, ROOM.steps))}`;
  for (const { path, text } of sample
    .outputs()
    .filter((one) => one.text)
    .slice(0, MOST.files))
    yield `It wrote ${oneLine(clip(path, ROOM.step))}:\n${quoted(clip(text ?? "", ROOM.file))}`;
  yield `The agent's answer in ${which}:\n${quoted(clip(trace.answers.join("\n\n"), ROOM.answer) || "(none)")}`;
}

/** One case, as the model reads it. With `isBrief`, it has only the request and what failed. */
export function caseText(skill: Skill, result: CaseResult, clip: Clip, baseline: string, isBrief: boolean): string {
  const { task, runs, failed } = result;
  const inputs = task.inputs.slice(0, isBrief ? 0 : MOST.inputs);
  const checks = failed
    .slice(0, MOST.checks)
    .flatMap(({ text, failures, evidence, passesAtBaseline }) => [
      `- ${oneLine(clip(text, ROOM.check))} (failed in ${failures} of ${plural(runs, "run")}${passesAtBaseline ? `; always passed ${baseline}` : ""})`,
      ...evidence
        .slice(0, isBrief ? 1 : MOST.evidence)
        .map((one) => `  Evidence: ${oneLine(clip(one, ROOM.evidence))}`),
    ]);
  return [
    `Case ${task.id}`,
    `The user's request:\n${quoted(clip(task.prompts.join("\n\n"), isBrief ? ROOM.input : ROOM.prompt))}`,
    ...inputs.map(
      (input) => `Its input ${oneLine(input.to)}:\n${quoted(clip(inputText(skill, input), ROOM.input) || "(no text)")}`,
    ),
    checks.length > 0 ? `Failed checks:\n${checks.join("\n")}` : "No check failed, but there is feedback on it.",
    ...(failed.length > MOST.checks ? [`${failed.length - MOST.checks} more failed.`] : []),
    ...(isBrief ? [] : sampleLines(result.sample, failed.length > 0 ? "its worst run" : "one run", clip)),
  ].join("\n");
}

/** A blind choice of the baseline, with both runs of one such pair. */
export function lossText(loss: Loss, clip: Clip, isBrief: boolean): string {
  const { by, to, lost, choices, reasons, own, preferred } = loss;
  const who = by === "author" ? "the author" : "a model as judge";
  return [
    `On case ${loss.case}, ${who} preferred the run ${SIDES[to]} (B) to the run with this skill (A), in ${lost} of ${plural(choices, "comparison")}.`,
    ...reasons.slice(0, MOST.reasons).map((one) => `Its reason: ${oneLine(clip(one, ROOM.evidence))}`),
    ...(isBrief ? [] : [...sampleLines(own, "run A", clip), ...sampleLines(preferred, "run B", clip)]),
  ].join("\n");
}
