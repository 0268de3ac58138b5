import type { Skill } from "../../../src/kit.ts";
import { isAbsentBesideOriginal } from "./borrowed.ts";
import { claimOf } from "./claim.ts";
import { type Certainty, evidenceFor } from "./evidence.ts";
import type { Document } from "./graph.ts";
import type { Mention } from "./mentions.ts";
import { certaintyOfMiscasing } from "./miscased.ts";
import { REASONS } from "./reasons.ts";

/** The files of a borrowed SKILL.md lie beside the original, and a folder that could not be read may hold anything. */
export function isListedInFull({ bundle, location }: Skill): boolean {
  return bundle.files.get(location.entryName)?.link?.leads !== "outside" && bundle.problems.length === 0;
}

/** Whether a mention means a bundled file that is not there as written: there is evidence, and no reason against. */
export function certaintyOfBreak(skill: Skill, document: Document, mention: Mention): Certainty | undefined {
  const { status, base, isPattern, isLink, text } = mention;
  if (status === "found" || status === "outside" || base === "elsewhere" || isPattern) return undefined;
  const claim = claimOf(skill, document, mention);
  if (status === "miscased") return certaintyOfMiscasing(claim);
  if (!(isListedInFull(skill) || isAbsentBesideOriginal(skill, mention)) || (!isLink && text.includes("\\")))
    return undefined;
  const certainty = evidenceFor(claim);
  return certainty && !REASONS.some((reason) => reason.applies(claim)) ? certainty : undefined;
}
