import type { Candidate } from "./candidates.ts";
import { type Match, Router } from "./rank.ts";

export const PLACES = 5;

/** A model's place holds its share of the trials as the score, and no words. */
export type Place = Pick<Match, "skill" | "name" | "score"> & Partial<Match>;

export interface Choice {
  readonly ranking: readonly Place[];
  /** The skill that would fire, if any would. */
  readonly chosen: Place | undefined;
}

/** Takes a catalog, and gives the function that routes a prompt in it. */
export type Chooser = (catalog: readonly Candidate[]) => (prompt: string) => Promise<Choice>;

/** Some skill always comes first. It counts as chosen only if its words answer this much of the prompt. */
const LEAST_COVERAGE = 0.15;

export function isClearFit({ excluded, coverage }: Match): boolean {
  return !excluded && coverage >= LEAST_COVERAGE;
}

export const byWords: Chooser = (catalog) => {
  const router = new Router(catalog);
  return async (prompt) => {
    const ranking = router.rank(prompt, PLACES);
    const [first] = ranking;
    return { ranking, chosen: first && isClearFit(first) ? first : undefined };
  };
};
