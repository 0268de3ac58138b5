import pLimit from "p-limit";
import * as z from "zod/mini";
import { CHECK_IDS } from "../analysis/assess/checks.ts";
import { MOST_STEPS } from "../analysis/assess/explicit-steps.ts";
import { quoteFinder } from "../analysis/assess/find-quote.ts";
import { OPERATIONS } from "../analysis/assess/verbs.ts";
import { onInterrupt } from "../base/runtime/interrupt.ts";
import { sum } from "../base/text/collections.ts";
import { tokens } from "../base/text/tokens/count.ts";
import { excerpt } from "../base/text/wording.ts";
import { BODY_RUBRIC } from "../skill/verdicts/body-rubric.ts";
import type { BodySubject } from "../skill/verdicts/body-subject.ts";
import type { BodyVerdict } from "../skill/verdicts/lookup.ts";
import { type Model, ModelError, withSchema } from "./client.ts";
import { Failures } from "./failures.ts";
import { fenced } from "./fence.ts";
import type { VerdictStore } from "./store.ts";

/** In characters. A body is judged whole or not at all, since a part cannot show that something is absent. */
export const LONGEST_BODY = 100_000;
const ANSWER_TOKENS = 700;

function answerOf(quote: z.ZodMiniType<string>): z.ZodMiniType<BodyVerdict> {
  return z.object({
    checks: z.object(Object.fromEntries(CHECK_IDS.map((id) => [id, z.nullable(quote)]))),
    steps: z.array(z.object({ title: z.string(), quote, operation: z.enum(OPERATIONS) })),
  });
}

const SHAPE = answerOf(z.string());

/** Accepts only an answer that quotes `text` and agrees with itself. */
function schemaFor(text: string): z.ZodMiniType<BodyVerdict> {
  const find = quoteFinder(text);
  return answerOf(
    z.string().check(z.refine((quote) => find(quote) !== undefined, "the quote is not in the body")),
  ).check(
    z.refine(({ checks, steps }) => (checks.steps === null ? checks.io === null : steps.length > 0), {
      error: "the io check needs the steps check, which needs a list of steps",
      path: ["checks"],
    }),
  );
}

function promptFor({ text }: BodySubject): string {
  return `${fenced("skill_body", text)}\n\nGive your verdict on the six checks, and the steps.`;
}

export function estimateBodyTokens(bodies: readonly BodySubject[]): { input: number; output: number } {
  const rubric = tokens(withSchema(BODY_RUBRIC, SHAPE));
  return { input: sum(bodies.map((one) => rubric + tokens(promptFor(one)))), output: bodies.length * ANSWER_TOKENS };
}

async function verdictOn(model: Model, subject: BodySubject, store: VerdictStore<BodyVerdict>): Promise<BodyVerdict> {
  const { answer, by } = await model.askSigned({
    system: BODY_RUBRIC,
    prompt: promptFor(subject),
    schema: schemaFor(subject.text),
    shape: SHAPE,
    answerTokens: ANSWER_TOKENS,
  });
  const steps = answer.steps.slice(0, MOST_STEPS).map((step) => ({ ...step, title: excerpt(step.title, 80) }));
  return store.signed({ checks: answer.checks, steps }, by);
}

/** Puts each body to the model alone, and its verdict in the store. Returns why some got none, if that is so. */
export async function judgeBodies(
  model: Model,
  bodies: readonly BodySubject[],
  store: VerdictStore<BodyVerdict>,
  concurrency: number,
  onVerdict: (subject: BodySubject) => void,
): Promise<string | undefined> {
  const failures = new Failures();
  const judge = async (subject: BodySubject): Promise<void> => {
    if (failures.halted || store.problem) return;
    try {
      store.add(new Map([[subject.key, await verdictOn(model, subject, store)]]));
      failures.reset();
      onVerdict(subject);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      failures.add(error);
    }
  };
  const limit = pLimit(concurrency);
  const save = (): void => store.save();
  await onInterrupt(save, () => Promise.all(bodies.map((subject) => limit(() => judge(subject))))).finally(save);
  return failures.cause;
}
