// Measures the judge of `evals run` on runs whose truth is known:
//   tsx scripts/judge/measure.ts [--llm-command CMD | --llm-model NAME | --llm-base-url URL] [--votes N]
// docs/measurements/running.md gives the method.
import fs from "node:fs";
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import type { Check, TaskCase } from "../../src/analysis/suites/runnable/types.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import { llmSettings } from "../../src/engine/config/llm-settings.ts";
import { judgeRun } from "../../src/features/evals-run/grading/judge.ts";
import { judgeView } from "../../src/features/evals-run/grading/judge-view.ts";
import { outputOf } from "../../src/features/evals-run/workspace/outputs.ts";
import { connect } from "../../src/llm/open.ts";

interface LabelledRun {
  name: string;
  kind: string;
  prompt: string;
  expectedOutput?: string;
  answer: string;
  files?: Record<string, string>;
  commands?: { command: string; output: string; exitCode: number }[];
  assertions: { text: string; holds: boolean }[];
}

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: { "llm-command": text, "llm-model": text, "llm-base-url": text, votes: text },
});
const flags = { llmCommand: values["llm-command"], llmModel: values["llm-model"], llmBaseUrl: values["llm-base-url"] };
const judge = { model: connect(flags, llmSettings.parse({}), process.env), votes: Number(values.votes ?? 1) };
const runs: LabelledRun[] = JSON.parse(fs.readFileSync(new URL("runs.json", import.meta.url), "utf8"));

async function grade({
  name,
  kind,
  prompt,
  expectedOutput,
  answer,
  files = {},
  commands = [],
  assertions,
}: LabelledRun) {
  const checks = assertions.map(
    ({ text }): Check => ({ text, test: { type: "assertion" }, negated: false, weight: 1, aboutSkill: false }),
  );
  const task: TaskCase = { id: name, prompts: [prompt], inputs: [], setup: [], steps: [], expectedOutput, checks };
  const outputs = Object.entries(files).map(([path, content]) =>
    outputOf(path, content.length, Buffer.from(content), false),
  );
  const events = commands.map((command) => ({ type: "command" as const, ...command }));
  const view = judgeView({ answers: [answer], events, outputs, deleted: [] }, judge.model.redact, ".agents/skills");
  const judged = await judgeRun(judge, task, view, checks, []).catch((error: Error) => error);
  return assertions.map(({ text, holds }, at) => {
    const { outcome, evidence } =
      judged instanceof Error ? { outcome: "error", evidence: judged.message } : (judged.verdicts[at] ?? {});
    const isDecided = outcome === "pass" || outcome === "fail";
    const result = isDecided ? ((outcome === "pass") === holds ? "right" : `false ${outcome}`) : outcome;
    if (result !== "right") console.log(`${result}: ${name}: ${text}\n  ${evidence}`);
    return { kind, result };
  });
}

const graded = (await pLimit(4).map(runs, grade)).flat();
for (const [kind, own] of [...groupBy(graded, (one) => one.kind), ["all", graded] as const]) {
  const counts = [...groupBy(own, ({ result }) => result)].map(([result, { length }]) => `${length} ${result}`);
  console.log(`${kind}, ${own.length} assertions: ${counts.join(", ")}`);
}
