import pLimit from "p-limit";
import { excerpt } from "../../../base/text/wording.ts";
import { Model, ModelError } from "../../../llm/client.ts";
import { Failures } from "../../../llm/failures.ts";
import type { Usage } from "../../evals-run/agents/agent.ts";
import { type Caps, Spending } from "../../evals-run/spending.ts";
import type { Review } from "../review.ts";
import { type Answer, readAnswers, saveAnswer } from "./answers.ts";
import { ANSWER_TOKENS, type Question, SHAPE, SYSTEM } from "./questions.ts";

/** Here the judge is all that runs, so each of its starts counts as a run. */
export class JudgeSpending extends Spending {
  private hasAnswered = false;

  constructor(private readonly limits: Caps) {
    super(limits);
  }

  override async judging<Result extends Usage>(
    call: () => Promise<Result>,
  ): Promise<{ result: Result } | { refused: string }> {
    const { maxRuns = Infinity, maxCost } = this.limits;
    if (this.runs >= maxRuns || maxCost === 0) return { refused: this.whyNot(1) ?? "" };
    if (maxCost !== undefined && this.hasAnswered && this.usd === 0)
      return { refused: "it reports no cost, so --max-cost cannot be kept (give --price, or use --max-runs)" };
    return super.judging(async () => {
      this.runs++;
      const result = await call();
      this.hasAnswered ||= "ending" in result && result.ending === "finished";
      return result;
    });
  }
}

/** The same model, held to `--max-runs` requests. It is counted where they leave, so that retries count too. */
export function withMostRequests({ options }: Model, maxRuns = Infinity): Model {
  const model: Model = new Model({
    ...options,
    transport: (request) => {
      // The count includes the request that is about to go.
      if (model.usage.requests <= maxRuns) return options.transport(request);
      model.usage.requests--;
      throw new ModelError("cap", `--max-runs ${maxRuns} leaves no room for more.`);
    },
  });
  return model;
}

/** The saved answers of one judge that still hold, and the questions that it has yet to answer. */
export function progressOf(
  { folder }: Review,
  questions: readonly Question[],
  judgeHash: string,
): { answers: Answer[]; owed: Question[] } {
  const keyOf = (one: Question | Answer): string => JSON.stringify([one.case, one.trial, one.first, one.hash]);
  const own = readAnswers(folder).filter((one) => one.judgeHash === judgeHash);
  const saved = new Map(own.map((one) => [keyOf(one), one]));
  return {
    answers: questions.flatMap((one) => saved.get(keyOf(one)) ?? []),
    owed: questions.filter((one) => !saved.has(keyOf(one))),
  };
}

interface Asking {
  readonly model: Model;
  readonly judgeHash: string;
  /** It knows the keys in the agent's own settings too. */
  readonly redact: (text: string) => string;
  readonly jobs: number;
}

/** Saves each answer as it comes. Says why, if some are missing: that is never a verdict. */
export async function askJudge(
  review: Review,
  owed: readonly Question[],
  { model, judgeHash, redact, jobs }: Asking,
  onProgress: (done: number, total: number) => void,
): Promise<string | undefined> {
  const failures = new Failures();
  let done = 0;
  const ask = async ({ prompt, second, ...question }: Question): Promise<void> => {
    if (failures.halted) return;
    try {
      const { answer, by } = await model.askSigned({
        system: SYSTEM,
        prompt,
        schema: SHAPE,
        answerTokens: ANSWER_TOKENS,
      });
      const { better, reason } = answer;
      const prefers = ({ A: question.first, B: second, tie: "tie" } as const)[better];
      const judge = excerpt(by, 120);
      saveAnswer(review.recording.store, {
        judge,
        judgeHash,
        ...question,
        prefers,
        reason: excerpt(redact(reason), 500),
      });
      failures.reset();
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      failures.add(error);
    }
    onProgress(++done, owed.length);
  };
  // The first goes alone, to learn what one costs.
  if (owed[0]) await ask(owed[0]);
  await pLimit(jobs).map(owed.slice(1), ask);
  return failures.cause;
}
