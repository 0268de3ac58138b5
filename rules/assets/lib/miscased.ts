import { isInFencedSample } from "../../../src/skill/facts/markdown/fenced-samples.ts";
import { hasFileExtension } from "../../../src/skill/file-kinds.ts";
import { basename } from "../../../src/skill/paths.ts";
import { type Claim, namingsOf } from "./claim.ts";
import { followsInterpreter, isRun } from "./commands.ts";
import { headsItem, syntaxAt } from "./context.ts";
import { isManifest, isProjectFileName } from "./conventions.ts";
import * as cues from "./cues.ts";
import type { Certainty } from "./evidence.ts";
import { namedCorrectly } from "./graph.ts";
import { isForWindows, mayBeForWindows } from "./windows.ts";

const CAPITALS = /^[A-Z_-]+\.md$/;

/** Whether some words of its sentence leave room for a second file of that name. */
function mayBeAnotherFile({ file, mention }: Claim): boolean {
  if (mention.isLink || mention.base !== "relative") return false;
  return [cues.mayBeMade, cues.mayBeAnothers, cues.mayBeGuarded, cues.mayBeIllustration].some((cue) =>
    cue(file, mention),
  );
}

/** Whether the skill says, anywhere, that the file of this very spelling is to be made or is someone else's. */
function isAnotherFile(claim: Claim): boolean {
  const isRelative = claim.mention.base === "relative";
  return namingsOf(claim).some(
    (naming) => cues.isMade(naming.file, naming) || (isRelative && cues.isAnothers(naming.file, naming)),
  );
}

/** For a name without a folder, which says little of where the file lies. */
function doubtOfBareName(claim: Claim): "none" | "some" | "much" {
  const { skill, file, mention, path, inEntry } = claim;
  // The user's DESIGN.md is not the skill's design.md, and Node.js is no file at all.
  if (isProjectFileName(path) || isManifest(basename(mention.target)) || /^[A-Z][a-z\d]*\.js$/.test(path))
    return "much";
  if (!inEntry && CAPITALS.test(path)) return "much";
  const hasBothSpellings = namedCorrectly(skill).has(mention.target);
  if (!cues.tellsToUse(file, mention)) return hasBothSpellings || mayBeAnotherFile(claim) ? "much" : "none";
  return hasBothSpellings && CAPITALS.test(path) ? "some" : "none";
}

/** How sure it is that a path which differs from a bundled one only in case means that one. */
export function certaintyOfMiscasing(claim: Claim): Certainty | undefined {
  const { file, mention, path, top, inEntry } = claim;
  const { target, isLink } = mention;
  // A misspelt entry file has its own rule, and "Scripts/" may be just a word.
  if (/^skill\.md$/i.test(target) || (!isLink && !hasFileExtension(path))) return undefined;
  // In `SCRIPTS/run.py`, capitals mark a slot for the folder's full path.
  if (!isLink && /^[A-Z_]+$/.test(top) && target === top.toLowerCase() + path.slice(top.length)) return undefined;
  if ((mention.text.includes("\\") && isForWindows(file, mention)) || isAnotherFile(claim)) return undefined;
  const isBare = !isLink && top === "" && mention.base === "relative";
  const doubt = isBare ? doubtOfBareName(claim) : "none";
  if (doubt !== "none") return doubt === "some" ? "doubtful" : undefined;
  const { kind } = syntaxAt(file, mention);
  const isInLink = isLink || file.text[mention.start - 1] === "[";
  if (isInLink && isInFencedSample(file, mention)) return undefined;
  if (kind === "fence") return isInLink || (isBare && !followsInterpreter(file, mention)) ? undefined : "certain";
  if (kind === "link") return "certain";
  if (kind === "code" && !isLink && !mayBeAnotherFile(claim)) return "certain";
  if (isLink || kind === "label" || kind === "comment" || kind === "unknown") return undefined;
  return inEntry ? "inferred" : "doubtful";
}

/** Whether the path is only ever given as one to open or run, so that no file to make can have that spelling. */
export function isSafeToRespell(claim: Claim): boolean {
  const { document, file, mention } = claim;
  if (mayBeAnotherFile(claim) || mayBeForWindows(document, mention)) return false;
  if (namingsOf(claim).some((naming) => cues.mayBeMade(naming.file, naming))) return false;
  if (cues.tellsToUse(file, mention) || isRun(file, mention)) return true;
  const isPointer = mention.isLink || mention.base !== "relative" || headsItem(file, mention);
  return isPointer && !cues.isUnderOutputs(file, mention);
}
