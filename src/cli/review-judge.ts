import { attempt, UsageError } from "../base/errors.ts";
import { sum } from "../base/text/collections.ts";
import { fingerprintOf } from "../base/text/hash.ts";
import { tokens } from "../base/text/tokens/count.ts";
import { plural } from "../base/text/wording.ts";
import type { Project } from "../engine/project.ts";
import { askJudge, JudgeSpending, progressOf, withMostRequests } from "../features/evals-review/judge/ask.ts";
import { ANSWER_TOKENS, questionsOf, SHAPE, SYSTEM } from "../features/evals-review/judge/questions.ts";
import { describeTally, FEWEST_CASES, tally } from "../features/evals-review/judge/tally.ts";
import type { Review } from "../features/evals-review/review.ts";
import { agentAsModel } from "../features/evals-run/grading/agent-judge.ts";
import { ASSUMED_USD } from "../features/evals-run/plan/outline.ts";
import { describeSpent, dollars } from "../features/evals-run/spending.ts";
import { type Model, withSchema } from "../llm/client.ts";
import { connect } from "../llm/open.ts";
import { redactor } from "../llm/redact.ts";
import { confirm, withTrialSite } from "./agents.ts";
import type { EvalsReviewFlags } from "./commands/evals-review.ts";
import { describeTokens, tellUsage, wantsModel } from "./model.ts";
import { runnerAgents } from "./runner.ts";
import { print, tell, withProgress } from "./terminal.ts";

const GO_ON = "The same command asks only what is still missing.";

function printJson(value: object): void {
  print(`${JSON.stringify({ schemaVersion: 1, ...value }, null, 2)}\n`);
}

/** `evals review` with a judge in place of a person. */
export async function judgeBlind(project: Project, review: Review, flags: EvalsReviewFlags): Promise<number> {
  const isModel = wantsModel(flags);
  const [agent, ...others] = (flags.agent ?? flags.agentCommand) === undefined ? [] : runnerAgents(flags);
  if (others.length > 0 || (agent && isModel)) throw new UsageError("Name one judge.");
  if (isModel && flags.maxCost !== undefined)
    throw new UsageError("--max-cost is for an agent. Cap a model with --llm-max-tokens or --max-runs.");
  const questions = questionsOf(review);
  if (questions.length === 0) throw new UsageError("No case has a run on each of two sides to compare.");

  const open = (): Model => connect(flags, project.config.llm, process.env);
  // The plan needs no key.
  const named = isModel ? (flags.dryRun ? attempt(open) : open()) : undefined;
  const judgeHash = fingerprintOf(
    JSON.stringify([named?.name, flags.llmCommand, agent?.id, agent?.model, agent?.command]),
  );
  const { answers: saved, owed } = progressOf(review, questions, judgeHash);
  const system = tokens(withSchema(SYSTEM, SHAPE));
  const size = { input: sum(owed.map(({ prompt }) => system + tokens(prompt))), output: owed.length * ANSWER_TOKENS };
  const pairs = questions.length / 2;
  const spending = new JudgeSpending(flags);
  const priced = spending.costOf({ inputTokens: size.input, outputTokens: size.output });
  const guess = [ASSUMED_USD.least, ASSUMED_USD.most].map((usd) => dollars(usd * owed.length)).join(" to ");

  const already = saved.length > 0 ? `, besides ${saved.length} answered before` : "";
  tell(
    `${project.show(review.folder)}: ${plural(pairs, "pair")} in both orders: ${plural(owed.length, "call")} to the judge${already}.`,
  );
  if (owed.length > 0) {
    const money = priced === undefined ? (agent ? `; as a guess, ${guess}` : "") : `; about ${dollars(priced)}`;
    tell(`Likely cost: ${describeTokens(size)}${money}.`);
    const cases = new Set(questions.map((one) => one.case)).size;
    if (cases < FEWEST_CASES)
      tell(`With ${plural(cases, "case")}, the judge can give reasons but no decision, which takes ${FEWEST_CASES}.`);
    if (named) tell(`The outputs go to ${named.name}, ${named.where}.`);
    if (agent?.id === "command" && !flags.wrap) tell("Nothing confines the command, and it reads what agents wrote.");
  }
  if (flags.dryRun) {
    if (flags.format === "json") printJson({ plan: { pairs, calls: owed.length, tokens: size, usd: priced } });
    return 0;
  }

  const failure =
    owed.length > 0 &&
    (await withTrialSite([review.recording.skill], flags, `Interrupted. ${GO_ON}`, async (site) => {
      const [probed] = (await confirm(flags, site, agent ? [agent] : [])).values();
      const redact = redactor(process.env, probed?.keys);
      const model = withMostRequests(
        agent ? agentAsModel(agent, site, spending, project.config.llm) : (named ?? open()),
        flags.maxRuns,
      );
      const judge = { model, judgeHash, redact, jobs: flags.jobs };
      const why = await withProgress("Judging", (update) => askJudge(review, owed, judge, update));
      if (agent) tell(`Spent ${describeSpent(spending)}.`);
      else tellUsage(model);
      return why;
    }));
  const { answers } = progressOf(review, questions, judgeHash);
  const counts = tally(questions, answers);
  if (flags.format === "json")
    printJson({ comparison: { skill: review.summary.skill.name, results: project.show(review.folder), ...counts } });
  else if (answers.length > 0) print(describeTally(review, counts));
  if (failure)
    tell(`error: ${failure}${answers.length > 0 ? ` Saved: ${plural(answers.length, "answer")}. ${GO_ON}` : ""}`);
  return failure ? 2 : 0;
}
