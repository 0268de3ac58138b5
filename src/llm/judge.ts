import pLimit from "p-limit";
import { onInterrupt } from "../base/runtime/interrupt.ts";
import type { LlmSettings } from "../engine/config/llm-settings.ts";
import type { CachedVerdict } from "../skill/verdicts/lookup.ts";
import { RUBRIC } from "../skill/verdicts/rubric.ts";
import { answerTokens, type Batch, batchesOf, promptFor } from "./batches.ts";
import { type Model, ModelError } from "./client.ts";
import { Failures } from "./failures.ts";
import type { Item } from "./gather.ts";
import type { VerdictStore } from "./store.ts";
import { ANSWER, ANSWER_SHAPE, needsVote, votesIn, withVote } from "./votes.ts";

export type JudgeSettings = Pick<LlmSettings, "votes" | "context" | "concurrency">;

/** The requests for every sentence's `vote`th vote. `skills` holds each skill's sentences. */
export function planRound(
  skills: readonly Batch[],
  known: ReadonlyMap<string, CachedVerdict>,
  vote: number,
  context: number,
): Batch[] {
  const isOpen = ({ key }: Item): boolean => needsVote(known.get(key), vote);
  return skills.flatMap((items) => batchesOf(items.filter(isOpen), context));
}

/** Puts sentences to a model, and its verdicts in the store. */
export class Judge {
  readonly failures = new Failures();

  constructor(
    private readonly model: Model,
    private readonly store: VerdictStore<CachedVerdict>,
    private readonly settings: JudgeSettings,
    private readonly onVotes: (count: number) => void,
  ) {}

  async run(skills: readonly Batch[]): Promise<void> {
    const { votes, context, concurrency } = this.settings;
    const limit = pLimit(concurrency);
    const save = (): void => this.store.save();
    await onInterrupt(save, async () => {
      for (let vote = 1; vote <= votes && !this.failures.halted; vote++) {
        const batches = planRound(skills, this.store.entries, vote, context);
        await Promise.all(batches.map((batch) => limit(() => this.judge(batch))));
      }
    }).finally(save);
  }

  /** Asks again about what an answer leaves out, until two in a row add nothing. */
  private async judge(batch: Batch, mayStall = true): Promise<void> {
    if (batch.length === 0 || this.failures.halted || this.store.problem) return;
    let omitted: Batch;
    try {
      omitted = await this.ask(batch);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.kind !== "too-large" || batch.length === 1) return this.failures.add(error);
      const half = Math.ceil(batch.length / 2);
      await this.judge(batch.slice(0, half));
      return this.judge(batch.slice(half));
    }
    const stalled = omitted.length === batch.length;
    if (!stalled) this.failures.reset();
    if (!stalled || mayStall) return this.judge(omitted, !stalled);
    this.failures.add(
      new ModelError("bad-answer", `The model ${this.model.name} failed: it left sentences out of its answers.`),
    );
  }

  /** Returns the sentences that got no vote. */
  private async ask(batch: Batch): Promise<Batch> {
    const { model, store } = this;
    const { answer, by } = await model.askSigned({
      system: RUBRIC,
      prompt: promptFor(batch),
      schema: ANSWER,
      shape: ANSWER_SHAPE,
      answerTokens: answerTokens(batch),
      vary: this.settings.votes > 1,
    });
    const votes = votesIn(answer, batch, model.redact);
    store.add(
      new Map([...votes].map(([key, vote]) => [key, withVote(store.entries.get(key), store.signed(vote, by))])),
    );
    this.onVotes(votes.size);
    return batch.filter(({ key }) => !votes.has(key));
  }
}
