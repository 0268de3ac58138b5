import { fact, isMarkdownPath, type Skill, sectionAt } from "../../../src/kit.ts";
import { isInFencedSample } from "../../../src/skill/facts/markdown/fenced-samples.ts";
import { nodeAt } from "../../../src/skill/facts/markdown/markdown.ts";
import { hasFileExtension, isScript } from "../../../src/skill/file-kinds.ts";
import { type Claim, namingsOf } from "./claim.ts";
import { isRun, isShellFence } from "./commands.ts";
import { around, introductionOf, lineAbove, syntaxAt } from "./context.ts";
import { folderOf, isSample, RESOURCE_FOLDERS, stemOf } from "./conventions.ts";
import * as cues from "./cues.ts";
import { isLeftBehind, isListed } from "./evidence.ts";
import { type Document, namedCorrectly } from "./graph.ts";
import { namesakes } from "./resolve.ts";
import * as near from "./surroundings.ts";
import { isHostVariable } from "./written-path.ts";

/** Why a path that looks like the skill's own need not be in it. */
export interface Reason {
  readonly name: string;
  /** A body of SKILL.md that this reason alone excuses. The rule's page lists it, and a test runs it. */
  readonly example: string;
  applies(claim: Claim): boolean;
}

const NEVER_SHIPPED = /(?:^|\/)(?:node_modules|\.?venv|\.git|__pycache__|dist|target)\/|\.local\.\w+$/;
const SAMPLE_HEADING = /\b(?:template|format|sample|example (?:of|output|response))\b/i;

/** Only its folder speaks for it, so a word anywhere in its sentence can speak against it. */
function isUnmarked({ mention }: Claim): boolean {
  return !mention.isLink && mention.base === "relative";
}

function isSlot({ file, mention, path, top }: Claim): boolean {
  if (/\[TODO\b[^\]]*$/.test(around(file, mention).before)) return true;
  // Without an extension a link's target is a slot such as `(url)`, or a page of a site.
  return cues.isPlaceholder(path) || (!hasFileExtension(path) && !(mention.isLink && RESOURCE_FOLDERS.has(top)));
}

function isSampleLink(claim: Claim): boolean {
  const { skill, file, mention, path, top, inEntry } = claim;
  if (syntaxAt(file, mention).kind !== "link" || isInFencedSample(file, mention)) return true;
  // A web page that was saved as a reference links into its own site.
  if (!inEntry && /^@\/|\.html?$/.test(path)) return true;
  if (!inEntry && /<!doctype html|<html[ >]/i.test(file.text.slice(0, 5000))) return true;
  if (cues.isQuoted(file, mention)) return true;
  if (RESOURCE_FOLDERS.has(top)) return false;
  if (cues.isIllustration(file, mention)) return true;
  if (path.startsWith("../") || cues.tellsToRead(file, mention)) return false;
  // A quotation is as often a note. It is a sample if it is announced, or links into a folder that is not here.
  if (/^\s*>/.test(around(file, mention).before)) {
    const lead = lineAbove(file, mention.start, (line) => !/^\s*>/.test(line));
    if (/[:：]\W*$/.test(lead) || (top !== "" && !skill.bundle.folders.has(top))) return true;
  }
  const heading = sectionAt(file, mention.start)?.title ?? "";
  return SAMPLE_HEADING.test(heading) && !isSample(path) && !SAMPLE_HEADING.test(stemOf(path));
}

function isShown(claim: Claim): boolean {
  const { file, mention, path } = claim;
  if (mention.isLink) return isSampleLink(claim);
  const syntax = syntaxAt(file, mention);
  if (syntax.kind === "label" || syntax.kind === "comment" || syntax.kind === "unknown") return true;
  if (cues.mayBeIllustration(file, mention)) return true;
  if (syntax.kind !== "fence")
    return isUnmarked(claim) && (cues.isQuoted(file, mention) || cues.isOnlyCited(file, mention));
  if (cues.isCounterExample(file, mention)) return true;
  if (isUnmarked(claim)) return !(isShellFence(syntax) && isRun(file, mention));
  return !isRun(file, mention) && !cues.tellsToUse(file, mention) && !(mention.base === "skill" && isScript(path));
}

function isOptional(claim: Claim): boolean {
  const { file, mention } = claim;
  if (!mention.isLink && cues.mayBeGuarded(file, mention)) return true;
  return namingsOf(claim).some((naming) => cues.isGuarded(naming.file, naming));
}

/** The folders of the absent files that a document has the agent make. */
const outputFolders = fact(({ file, mentions }: Document): Set<string> => {
  const made = mentions.filter((one) => one.status === "absent" && one.isLink && cues.isMade(file, one));
  return new Set(made.map(({ target }) => folderOf(target)));
});

const copiesIntoProject = fact(({ entry }: Skill): boolean =>
  /\b(?:copy|install)\b[^.\n]{0,60}\b(?:in)?to (?:the|your) (?:[\w'’]+ )?(?:project|repo)/i.test(entry.text),
);

/** Whether a bundled file of the same name is a template for it, or is said to be copied to the project. */
function isCopyInProject({ skill, path }: Claim): boolean {
  const bundled = isSample(path) || isMarkdownPath(path) ? [] : namesakes(skill, path);
  return bundled.some((one) => isSample(one) || copiesIntoProject(skill));
}

function isMadeLater(claim: Claim): boolean {
  const { skill, document, file, mention, path, top } = claim;
  if (NEVER_SHIPPED.test(path) || namingsOf(claim).some((naming) => cues.isMade(naming.file, naming))) return true;
  if (!mention.isLink && cues.mayBeMade(file, mention)) return true;
  if (isUnmarked(claim) && isCopyInProject(claim)) return true;
  if (isUnmarked(claim) && cues.isUnderPlans(file, mention) && !cues.tellsToUse(file, mention)) return true;
  if (skill.bundle.folders.has(top) || cues.tellsToUse(file, mention) || isRun(file, mention)) return false;
  return cues.isUnderOutputs(file, mention) || outputFolders(document).has(folderOf(mention.target));
}

function isForeign(claim: Claim): boolean {
  const { skill, file, mention, path, top } = claim;
  if (mention.base !== "relative") return near.isVariableOfAnother(claim);
  const startsElsewhere = (text: string): boolean =>
    top !== "" && text.endsWith(`/${path}`) && !near.mayBeOwnFolder(skill, text.slice(0, -path.length));
  const namings = namingsOf(claim);
  if (namings.some((naming) => cues.isAnothers(naming.file, naming))) return true;
  if (mention.isLink) return false;
  if (namings.some(({ text }) => startsElsewhere(text))) return true;
  if (cues.mayBeAnothers(file, mention) || near.followsSkillName(claim)) return true;
  if (!skill.bundle.folders.has(top) && near.placedElsewhere(skill).has(top)) return true;
  if (top !== "scripts") return false;
  if (namings.some((naming) => cues.mayBeAnothers(naming.file, naming))) return true;
  return isRun(file, mention) && (near.runsElsewhere(claim) || cues.namesAnotherOwner(introductionOf(file, mention)));
}

function isFoundNearby(claim: Claim): boolean {
  const { skill, mention, path, inEntry } = claim;
  // A host's variable leaves the agent no other place to try.
  if (inEntry && isHostVariable(mention.text)) return false;
  if (near.existsAbove(claim)) return !isLeftBehind(claim);
  if (mention.isLink || mention.base === "installed") return false;
  // The author's own variable may be set to any of the skill's folders, and a path may leave out its first.
  const bundled = namesakes(skill, path);
  if (mention.base === "skill") return bundled.length > 0;
  return bundled.some((one) => one.endsWith(`/${path}`)) || near.belongsToNeighbour(claim);
}

function isOfSkillBeingWritten(claim: Claim): boolean {
  const { skill, file, mention, inEntry } = claim;
  if (!near.teachesSkills(skill)) return false;
  if (/^(?:md|markdown)$/i.test(nodeAt(file, "code", mention.start)?.lang ?? "")) return true;
  if (mention.isLink) return ![...namedCorrectly(skill)].some((path) => isMarkdownPath(path) && path !== "SKILL.md");
  if (!inEntry || !namedCorrectly(skill).has(folderOf(mention.target))) return true;
  const isTold = syntaxAt(file, mention).kind !== "fence" && (cues.tellsToUse(file, mention) || isListed(claim));
  return isUnmarked(claim) && !isTold;
}

export const REASONS: readonly Reason[] = [
  { name: "A slot", example: "Read `references/my-port.md`.", applies: isSlot },
  { name: "A sample", example: "Read a page, e.g. `references/dover.md`.", applies: isShown },
  { name: "Optional", example: "Read `references/local.md` if it exists.", applies: isOptional },
  { name: "Made later", example: "Create `references/log.md`. Later, read `references/log.md`.", applies: isMadeLater },
  { name: "Someone else's", example: "Read `references/ports.md` in your project.", applies: isForeign },
  { name: "Found nearby", example: "Read `references/shared.md`.", applies: isFoundNearby },
  { name: "Of a skill being written", example: "See `references/schema.md`.", applies: isOfSkillBeingWritten },
];
