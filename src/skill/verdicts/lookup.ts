import { excerpt } from "../../base/text/wording.ts";
import type { Sentence } from "../facts/sentences.ts";
import type { Skill } from "../skill.ts";
import { subjectOf } from "./subjects.ts";

export const VERDICTS = ["keep", "no-op", "essay", "unsure"] as const;

export interface Verdict {
  readonly verdict: (typeof VERDICTS)[number];
  readonly reason: string;
  readonly rewrite?: string;
  readonly model: string;
}

/** A verdict as the cache holds it. */
export interface CachedVerdict extends Omit<Verdict, "model"> {
  /** The start of a sentence that was not kept, for whoever reviews the cache's diff. */
  readonly sentence?: string;
  /** How many answers it stands for, if more than one. */
  readonly votes?: number;
  /** The model that answered, if it is not the one that the verdict is kept under. */
  readonly by?: string;
}

/** A model's verdict on a whole body. Each quote is its evidence, and null is a check that is not met. */
export interface BodyVerdict {
  readonly checks: Readonly<Record<string, string | null>>;
  readonly steps: readonly { readonly title: string; readonly quote: string; readonly operation: string }[];
  /** As for a sentence. */
  readonly by?: string;
}

/** One model's verdicts. Plain data, so that it can be sent to a worker. */
export interface ModelVerdicts<Entry> {
  readonly model: string;
  readonly entries: ReadonlyMap<string, Entry>;
}

/** The verdicts on sentences, and those on bodies, which may be another model's. */
export interface Verdicts extends ModelVerdicts<CachedVerdict> {
  readonly bodies?: ModelVerdicts<BodyVerdict> | undefined;
  /** Why there are none, if the cache cannot be used. */
  readonly problem?: string;
}

/** What a model said of this sentence, in this run or a cached one. It replaces the offline verdict. */
export function modelVerdict(skill: Skill, sentence: Sentence): Verdict | undefined {
  const { verdicts } = skill.settings;
  const entry = verdicts?.entries.size ? verdicts.entries.get(subjectOf(skill.entry, sentence).key) : undefined;
  if (!verdicts || !entry) return undefined;
  // The cache is checked out with the skills, and trusted no further.
  return {
    verdict: entry.verdict,
    reason: excerpt(entry.reason, 200),
    model: excerpt(entry.by ?? verdicts.model, 80),
    ...(entry.rewrite && { rewrite: excerpt(entry.rewrite, Number.POSITIVE_INFINITY) }),
  };
}
