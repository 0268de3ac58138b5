import { Datum } from "../../../skill/facts/datum.ts";
import type { Skill } from "../../../skill/skill.ts";
import { canonicalJson } from "../canonical.ts";
import { cannotRun, isJudged } from "../checks/build.ts";
import { scriptOf } from "../checks/script.ts";
import { writtenChecks } from "../checks/written.ts";
import { type CaseDetails, type StatedCheck, type Unsupported, unsupported } from "../details.ts";
import type { SuiteScript } from "../runnable/types.ts";
import type { EvalText } from "../types.ts";
import { caseChecks, caseSteps, checkHolders, listedChecks } from "./case-checks.ts";
import { listedInputs } from "./case-inputs.ts";
import { EXPECTATION_KEYS, PROMPT_KEYS } from "./keys.ts";

export const EARLIER_REPLIES = "it starts from a conversation, which an agent cannot be given";
export const NEEDS_MCP = "it needs an MCP server";
/** No command starts with a capitalised word. */
const SENTENCE = /^\p{Lu}\p{Ll}*[ ,]/u;

export function exactText(value: EvalText): string {
  return value instanceof Datum ? value.exact : value.text;
}

function saidIn(turn: Datum): Datum | undefined {
  return turn.isMap ? turn.scalar("user", "content", "text", ...PROMPT_KEYS) : turn;
}

/** A check of a turn that is not the last. */
function forTurn(one: StatedCheck, turn: number): StatedCheck {
  const { test } = one;
  const text = `In reply ${turn}: ${one.text}`;
  if (isJudged(one) || test.type === "unsupported") return { ...one, text };
  if ("target" in test && test.target.of === "answer")
    return { ...one, text, test: { ...test, target: { of: "answer", turn } } };
  return cannotRun(text, "it can be checked only after the last turn");
}

function conversationOf(
  skill: Skill,
  node: Datum,
  prompt: EvalText,
): Pick<CaseDetails, "prompts" | "checks" | "obstacle"> {
  const holders = [node, ...node.all("input", "inputs")];
  const listed = holders
    .flatMap((one) => one.all("turns", "messages", "conversation", "follow_ups", "follow_up_prompts"))
    .filter(({ value }) => typeof value !== "number");
  const turns = listed.filter((turn) => saidIn(turn) && (turn.get("role")?.text ?? "user") === "user");
  const said = turns.map((turn) => saidIn(turn)?.exact ?? "");
  const prompts = said[0]?.trim() === prompt.text ? said : [exactText(prompt), ...said];
  const checks = turns.flatMap((turn, at) => {
    const own = listedChecks(turn, { skill });
    return at === turns.length - 1 ? own : own.map((one) => forTurn(one, prompts.length - turns.length + at + 1));
  });
  const hasHistory =
    turns.length < listed.length || turns.some((turn) => turn.get("assistant")) || node.all("history").length > 0;
  return { prompts, checks, obstacle: hasHistory ? EARLIER_REPLIES : undefined };
}

function setupOf(skill: Skill, step: Datum): (SuiteScript | Unsupported)[] {
  if (!step.isMap) {
    if (!step.text) return [];
    return [SENTENCE.test(step.text) ? unsupported("its set-up is described in words") : scriptOf(skill, step)];
  }
  const unknown = step.keys.find((key) => !/^(?:commands?|run|files|name|description)$/.test(key));
  if (unknown !== undefined) return [unsupported(`its set-up has \`${unknown}\`, which is not known`)];
  return step.all("commands", "command", "run").flatMap((command) => setupOf(skill, command));
}

/** An expected result that is a list or an object, as text for a judge. */
function structuredResult(node: Datum): string | undefined {
  const holders = checkHolders(node);
  const held = holders.map((holder) => holder.scalar(...EXPECTATION_KEYS, "final_output")).find(Boolean);
  const parts = node.all(...EXPECTATION_KEYS).filter((part) => !holders.some(({ value }) => value === part.value));
  const isStructured = EXPECTATION_KEYS.some((key) => node.get(key)?.isList || node.get(key)?.isMap);
  return (
    held?.text ??
    (isStructured ? parts.map((part) => part.text || canonicalJson(part.value)).join("\n") || undefined : undefined)
  );
}

/** What a case or its whole suite may set. */
export function settingsOf(
  node: Datum,
): Pick<CaseDetails, "seconds" | "turns" | "threshold" | "image" | "taskObstacle"> {
  const milliseconds = node.count("timeout_ms");
  const [, amount, unit] =
    /^(\d+(?:\.\d+)?) ?([sm]?)$/.exec(node.get("timeout", "timeout_seconds", "timeout_sec")?.text ?? "") ?? [];
  return {
    seconds: amount ? Number(amount) * (unit === "m" ? 60 : 1) : milliseconds && milliseconds / 1000,
    turns: node.count("max_turns"),
    threshold: node.count("threshold", "pass_threshold"),
    image: node.scalar("docker_image", "dockerfile", "container")?.text,
    taskObstacle: node.all("mcp_servers", "mcpServers").some((one) => one.text || one.keys.length > 0)
      ? NEEDS_MCP
      : undefined,
  };
}

export function detailsOf(skill: Skill, node: Datum, prompt: EvalText, expectation: EvalText | undefined): CaseDetails {
  const { prompts, checks, obstacle } = conversationOf(skill, node, prompt);
  const holders = [node, ...node.all("input", "inputs", "setup")];
  const files = listedInputs(
    skill,
    holders.flatMap((one) => one.all("files", "input_files", "context_files", "fixtures", "fixture")),
    prompts.join("\n"),
  );
  const settings = settingsOf(node);
  return {
    ...settings,
    name: node.scalar("id", "case_id", "eval_id", "name", "eval_name")?.text,
    prompts,
    checks: [...caseChecks(node, { skill }), ...checks],
    expectedOutput: expectation?.text ?? structuredResult(node),
    inputs: files.inputs,
    setup: node.all("setup", "setup_commands").flatMap((step) => setupOf(skill, step)),
    steps: caseSteps(node, { skill }),
    split: node.scalar("split")?.text,
    obstacle,
    taskObstacle: settings.taskObstacle ?? files.taskObstacle,
  };
}

/** Gives a case the settings of its suite that it has not made itself. */
export function inherited(details: CaseDetails, suite: Datum | undefined): Partial<CaseDetails> {
  const shared = Object.entries(suite ? settingsOf(suite) : {});
  return Object.fromEntries(shared.filter(([key]) => details[key as keyof CaseDetails] === undefined));
}

/** What a list of cases sets for them all. */
export function sharedDetails(skill: Skill, root: Datum, details: CaseDetails): Partial<CaseDetails> {
  // The queries under `expects` are templates, which the harness that runs them fills.
  const slot = root.get("expects") && /\{\{\w+\}\}/.exec(details.prompts.join("\n"))?.[0];
  return {
    ...inherited(details, root),
    checks: [...details.checks, ...root.all("assertions", "graders").flatMap((one) => writtenChecks(one, { skill }))],
    setup: [...root.all("setup").flatMap((step) => setupOf(skill, step)), ...(details.setup ?? [])],
    obstacle: details.obstacle ?? (slot && `its prompt has ${slot}, which the author's own harness fills in`),
  };
}
