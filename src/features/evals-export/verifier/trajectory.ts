import { type Fields, fields, measured, records } from "../../../analysis/results/values.ts";
import { shellWord } from "../../../analysis/suites/checks/script.ts";
import { wordSet } from "../../../base/text/collections.ts";
import type { Trace } from "../../evals-run/agents/agent.ts";
import { printedPaths, unwrapped } from "../../evals-run/agents/shell.ts";
import { Steps } from "../../evals-run/agents/steps.ts";
import { WORKSPACE } from "../layout.ts";

// Harbor writes every agent's conversation in one format, ATIF, but keeps each host's names for its tools.

export const SKILLS_FOLDER = ".agents/skills";

/** Where Harbor puts a skill, and where its agents copy it to. */
const SKILL_HOMES =
  /(?:\/runtime|\/logs\/agent\/sessions|(?:~|\$HOME|\/root|\/home\/[\w.-]{1,40})\/\.(?:config\/)?[\w-]{1,40})\/skills(?![\w-])/g;

const IN_WORKSPACE = new RegExp(`(?<![\\w./-])${WORKSPACE}(?![\\w.-])`, "g");

const COMMANDS = wordSet("bash shell shellcommand localshell runshellcommand execcommand bashcommand executebash");
const READS = wordSet("read view readfile");
const WRITES = wordSet("write edit multiedit create writefile editfile createfile replace notebookedit");
const SKILLS = wordSet("skill activateskill");
const PATCHED = /\*\*\* (?:Add|Update|Delete) File: (.+)/g;

/** The skill's place as the runner has it, which is what a judge is kept blind to. */
export function withSkillsFolder(text: string): string {
  return text.replace(SKILL_HOMES, SKILLS_FOLDER);
}

function textIn(content: unknown): string {
  if (typeof content === "string") return content;
  return records(content)
    .flatMap(({ text }) => (typeof text === "string" ? text : []))
    .join("\n");
}

function record(steps: Steps, name: string, input: Fields, output: string): void {
  const tool = name.toLowerCase().replace(/[-_]/g, "");
  const first = (...keys: string[]): string => textIn(keys.map((key) => input[key]).find(Boolean));
  const path = first("file_path", "filePath", "absolute_path", "notebook_path", "path");
  const patched = tool === "applypatch" ? [...Object.values(input).map(textIn).join("\n").matchAll(PATCHED)] : [];
  if (COMMANDS.has(tool)) {
    const words = Array.isArray(input.command) ? input.command.map(String).map(shellWord).join(" ") : undefined;
    const command = unwrapped(words ?? first("command", "cmd", "keystrokes"));
    steps.command(command, { output });
    // The skill is not on this disk, so nothing else can tell that it was printed.
    for (const file of printedPaths(command)) if (file.startsWith(`${SKILLS_FOLDER}/`)) steps.read(file);
  } else if (READS.has(tool) && path) steps.read(path);
  else if (WRITES.has(tool) && path) steps.write(path);
  else if (SKILLS.has(tool)) steps.skill(first("skill", "name"));
  else if (patched.length > 0) for (const [, file = ""] of patched) steps.write(file);
  else steps.tool(name, input);
}

/** The last thing said in reply to each prompt. A host adds messages of its own, which start no turn. */
function answersIn(all: readonly Fields[], prompts: readonly string[]): string[] {
  const answers = [""];
  let isAnswered = false;
  for (const { source, message, extra } of all) {
    const [text, next] = [textIn(message), prompts[answers.length]];
    if (fields(extra).is_sidechain === true) continue;
    if (source === "agent") {
      isAnswered = true;
      if (text.trim()) answers[answers.length - 1] = text;
    } else if (source === "user" && isAnswered && next !== undefined && text.includes(next.trim())) {
      isAnswered = false;
      answers.push("");
    }
  }
  return answers;
}

/** Throws, with a clause, if the trajectory is not that of a whole conversation. */
export function traceOf(trajectory: unknown, prompts: readonly string[], workspace: string): Trace {
  const { steps: listed, final_metrics: metrics } = fields(trajectory);
  const all = records(listed);
  const signal = new AbortController().signal;
  const steps = new Steps({
    workspace,
    scratch: workspace,
    env: {},
    prompts,
    skills: [],
    tools: true,
    seconds: 0,
    signal,
  });
  const local = (text: string): string => withSkillsFolder(text).replace(IN_WORKSPACE, ".");
  for (const { tool_calls: calls, observation } of all) {
    for (const { tool_call_id: id, function_name: name, arguments: given } of records(calls)) {
      const result = records(fields(observation).results).find((one) => (one.source_call_id ?? id) === id);
      const input = JSON.stringify(fields(given), (_, value) => (typeof value === "string" ? local(value) : value));
      record(steps, textIn(name), JSON.parse(input), local(textIn(result?.content)));
    }
  }
  const answers = answersIn(all, prompts);
  // A model that gives nothing at all has failed, as it has for the runner.
  if (steps.events.length === 0 && answers.every((answer) => answer === ""))
    throw new Error("the model's reply was empty");
  if (answers.length < prompts.length)
    throw new Error("its turns were not one conversation (`harbor run` needs --resume-trajectory)");
  const { total_prompt_tokens: input, total_completion_tokens: output, total_cost_usd: usd } = fields(metrics);
  const usage = { inputTokens: measured(input), outputTokens: measured(output), usd: measured(usd) };
  return { ending: "finished", answers, events: steps.events, seconds: 0, ...usage };
}
