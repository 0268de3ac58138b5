import { groupBy, wordSet } from "../../../src/base/text/collections.ts";
import { termsOf } from "../../../src/base/text/words.ts";
import { fact, isMarkdownPath, markdown, type Skill, sectionAt } from "../../../src/kit.ts";
import { extensionOf, hasFileExtension, isScript } from "../../../src/skill/file-kinds.ts";
import { basename } from "../../../src/skill/paths.ts";
import type { Claim } from "./claim.ts";
import { isRun } from "./commands.ts";
import { around, headsItem, introductionOf, syntaxAt } from "./context.ts";
import { folderOf, isProjectFileName, RESOURCE_FOLDERS, stemOf } from "./conventions.ts";
import { callsItBundled, isSpokenOf, tellsToRead, tellsToUse } from "./cues.ts";
import { type Document, namedCorrectly } from "./graph.ts";
import { likelyMeant } from "./respell.ts";
import { existsAbove, existsFromSkill, isLeftAtRoot, worksInCheckout, wrapsProject } from "./surroundings.ts";
import { isHostVariable } from "./written-path.ts";

/** `certain`: it can only mean a bundled file. `inferred`: it very likely does. `doubtful`: it may. */
export type Certainty = "certain" | "inferred" | "doubtful";

/** Folders of the user's project, or of the repository that the text was copied from. */
const PROJECT_FOLDER = /^(?:\.\w[\w.-]*|src|lib|apps?|packages|tests?|specs?|public|components|config)$/;
const INVENTORY_HEADING = /\b(?:resources|references?|files|bundled|scripts?|assets|templates)\b(?! (?:impl|page))/i;
/** Every project has scripts named with these alone. */
const CHORES = wordSet(
  "build test tests lint format check ci deploy release publish setup install init bootstrap dev run start stop serve " +
    "server clean migrate seed train eval evaluate health smoke dist verify validate bench all db docs e2e local main",
);

/** How a document writes the bundled files that it names: for each folder, on which lines and from which start. */
const habits = fact(({ file, mentions }: Document): Set<string> => {
  const found = mentions.filter(({ status, target }) => status === "found" && hasFileExtension(target));
  return new Set(
    found.flatMap(({ start, base, target }) =>
      ["named", file.lines.lineAt(start), base].map((trait) => `${folderOf(target)} ${trait}`),
    ),
  );
});

/** The files in the drawings of the skill's own folder, which show its SKILL.md. */
const drawnFiles = fact(({ entry }: Skill): Set<string> => {
  const drawings = markdown(entry)
    .all("code")
    .filter(({ value }) => /[─-] SKILL\.md/.test(value));
  return new Set(drawings.flatMap(({ value }) => value.match(/[\w.-]+/g) ?? []));
});

const namesReferences = fact(({ mentions }: Document): boolean =>
  mentions.some(({ path }) => /^(?:\.\/)?references\//.test(path)),
);

function isChore(path: string): boolean {
  return stemOf(path)
    .toLowerCase()
    .split(/[-_.\d]+/)
    .every((word) => word === "" || CHORES.has(word));
}

/** As `scripts/tide_table.py` is for `tide-table`. One word, such as "deploy", could be anyone's. */
function isNamedAfterSkill({ skill, path }: Claim): boolean {
  const [own, script] = [termsOf(skill.folder), termsOf(stemOf(path))];
  return own.length > 1 && own.every((term) => script.includes(term));
}

const scriptKinds = fact(({ bundle }: Skill) => {
  const byFolder = groupBy([...bundle.files.keys()].filter(isScript), folderOf);
  return new Map([...byFolder].map(([folder, paths]) => [folder, new Set(paths.map(extensionOf))]));
});

/** The skill has the script's folder, and if that holds scripts, some in the same language. */
function fitsFolder(skill: Skill, path: string): boolean {
  const folder = folderOf(path);
  return scriptKinds(skill).get(folder)?.has(extensionOf(path)) ?? skill.bundle.folders.has(folder);
}

function byLink(claim: Claim): Certainty {
  const { skill, document, file, mention, path, top, inEntry } = claim;
  // A README among the references is most often another project's, copied with its links.
  if (!hasFileExtension(path) || existsFromSkill(claim) || /(?:^|\/)readme\.md$/i.test(document.path))
    return inEntry ? "inferred" : "doubtful";
  const isAtHome = top === "" || skill.bundle.folders.has(top);
  if (RESOURCE_FOLDERS.has(top)) return isAtHome || top !== "examples" || isMarkdownPath(path) ? "certain" : "inferred";
  if (!inEntry && !isMarkdownPath(path)) return "doubtful";
  // Every project has a README and a changelog.
  if (top === "" && isProjectFileName(path) && !/^skill\./i.test(path)) return "inferred";
  if (!isAtHome && PROJECT_FOLDER.test(top)) return "doubtful";
  if (!isAtHome && (/^docs?$/.test(top) || !isMarkdownPath(path))) return "inferred";
  const isPointer = inEntry || tellsToRead(file, mention) || headsItem(file, mention) || likelyMeant(skill, mention);
  return isPointer ? "certain" : "inferred";
}

function byVariable(claim: Claim): Certainty | undefined {
  const { mention, path, top, inEntry } = claim;
  // Anything else may be state that the skill keeps beside itself.
  if (!RESOURCE_FOLDERS.has(top) && !isScript(path) && !isMarkdownPath(path)) return undefined;
  if (!inEntry) return "doubtful";
  return isHostVariable(mention.text) && !existsAbove(claim) ? "certain" : "inferred";
}

/** It heads an item next to a bundled file's, or in a section that lists what the skill holds. */
export function isListed({ skill, document, file, mention, top }: Claim): boolean {
  if (!headsItem(file, mention) || syntaxAt(file, mention).kind === "fence") return false;
  const line = file.lines.lineAt(mention.start);
  const folder = folderOf(mention.target);
  if ([line - 1, line + 1].some((near) => habits(document).has(`${folder} ${near}`))) return true;
  if (!INVENTORY_HEADING.test(sectionAt(file, mention.start)?.title ?? "")) return false;
  // A list of scripts alone is as often the project's.
  return top !== "scripts" || skill.bundle.folders.has(top) || namesReferences(document);
}

function byReference(claim: Claim): Certainty | undefined {
  const { skill, file, mention, path, top } = claim;
  if (tellsToRead(file, mention) || isListed(claim)) {
    const { before, after } = around(file, mention);
    const isOwnKind = isMarkdownPath(path) || top === "references";
    return isOwnKind && before.endsWith("`") && after.startsWith("`") ? "certain" : "inferred";
  }
  if (isSpokenOf(file, mention)) return undefined;
  return skill.bundle.folders.has(top) || (top === "references" && isMarkdownPath(path)) ? "inferred" : "doubtful";
}

/** The text itself says that a script comes with the skill, and it lies at the root of the repository. */
export function isLeftBehind(claim: Claim): boolean {
  const { skill, file, mention, path, top, inEntry } = claim;
  if (!isLeftAtRoot(skill, mention)) return false;
  // A reference, or a list of other folders, as often links and lists the project's own scripts.
  if (inEntry && (mention.isLink || (top === "scripts" && isListed(claim)))) return true;
  if (drawnFiles(skill).has(basename(path))) return true;
  const heading = sectionAt(file, mention.start)?.title ?? "";
  return [introductionOf(file, mention), around(file, mention).after, heading].some(callsItBundled);
}

/** The user's project has scripts too, so being run says nothing of whose it is. */
function byScript(claim: Claim): Certainty | undefined {
  const { skill, document, file, mention, path } = claim;
  if (isListed(claim)) return "inferred";
  if (!isRun(file, mention) && !tellsToUse(file, mention)) return undefined;
  if (callsItBundled(introductionOf(file, mention)) || drawnFiles(skill).has(basename(path))) return "inferred";
  if (isChore(path)) return undefined;
  if (likelyMeant(skill, mention)) return "inferred";
  if (wrapsProject(skill)) return undefined;
  if (isNamedAfterSkill(claim) && !worksInCheckout(skill)) return "inferred";
  const folder = folderOf(path);
  const isWrittenAlike = habits(document).has(`${folder} relative`) || !habits(document).has(`${folder} named`);
  if (isWrittenAlike && fitsFolder(skill, path)) return "inferred";
  return mention.text === `scripts/${basename(path)}` && !worksInCheckout(skill) ? "doubtful" : undefined;
}

/** For assets, templates, examples, and folders of the author's own. */
function byResource(claim: Claim): Certainty | undefined {
  const { skill, file, mention, path, top } = claim;
  if (isListed(claim)) return "inferred";
  if (!tellsToUse(file, mention)) return undefined;
  if (namedCorrectly(skill).has(folderOf(path)) || likelyMeant(skill, mention)) return "inferred";
  // Projects have these folders too, and deeper ones.
  if (folderOf(path) !== top) return undefined;
  return top !== "examples" && tellsToRead(file, mention) ? "inferred" : "doubtful";
}

function byWords(claim: Claim): Certainty | undefined {
  const { skill, file, mention, path, top, inEntry } = claim;
  if (isLeftBehind(claim) && (isRun(file, mention) || tellsToUse(file, mention))) return "inferred";
  const isReference = /^references?$/.test(top);
  const hasSiblings = namedCorrectly(skill).has(folderOf(path));
  // References teach by example far more than SKILL.md does.
  if (!inEntry) return isReference && hasSiblings && tellsToRead(file, mention) ? "doubtful" : undefined;
  if (isReference) return byReference(claim);
  // `scripts/AGENTS.md` is a project's note on its own scripts.
  if (top === "scripts") return isMarkdownPath(path) ? undefined : byScript(claim);
  const isOwnFolder = hasSiblings && isMarkdownPath(path) && !/^(?:docs?|data|state|memory|\..*|)$/.test(top);
  return RESOURCE_FOLDERS.has(top) || isOwnFolder ? byResource(claim) : undefined;
}

/** How sure a mention alone makes it that the path is the skill's own. Undefined where nothing says so. */
export function evidenceFor(claim: Claim): Certainty | undefined {
  const { isLink, base } = claim.mention;
  // In the repository itself, an agent may still come upon it.
  if (isLink) return isLeftAtRoot(claim.skill, claim.mention) ? "inferred" : byLink(claim);
  return base === "relative" ? byWords(claim) : byVariable(claim);
}
