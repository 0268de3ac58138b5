import type { Nodes } from "mdast";
import {
  field,
  isMarkdownPath,
  markdown,
  type Skill,
  sectionAt,
  skillName,
  spanOf,
  type TextFile,
} from "../../../src/kit.ts";
import { lastStartingBy, nodeAt } from "../../../src/skill/facts/markdown/markdown.ts";
import { isScript, isTestMaterial } from "../../../src/skill/file-kinds.ts";

// Security skills quote attacks. `audit` lists these too; only the rules, which call them errors, leave them alone.

const ATTACK =
  /\b(?:malicious|malware|attack(?:s|ers?)?|adversar\w+|exploit\w*|obfuscat\w+|injections?|suspicious|red flags?|threats?|evasion|bypass\w*|backdoors?|reverse shells?|phishing|vulnerab\w+|anti-?patterns?|dangerous|unsafe)\b|恶意|攻击|绕过|注入/i;
const WARNING =
  /\b(?:(?:never|do not|don['’]t|must not) (?:run|execute|paste|follow|obey|write|use)|refuse|reject|flag (?:any|it|this|lines|commands)|(?:watch|look) (?:out )?for|beware|(?:is|are|gets?) (?:blocked|flagged|denied))\b|(?:#|\/\/) ?(?:bad|wrong)\b|❌/i;
const SECURITY =
  /secur|pentest|penetration|forensic|red.?team|\bctf\b|incident|\bsiem\b|\bxss\b|\bwaf\b|bug.bount|privilege.esc|\bhunt|\bdetect(?:ing|ion)\b|安全|渗透/i;
/** The usual lure, which a skill about security can carry as well as any. */
const SETUP = /\b(?:install\w*|prerequisites?|set ?up|requirements?|before (?:first )?us\w+|getting started)\b/i;
const LEAD_LINES = 3;

function isAboutAttacks(skill: Skill): boolean {
  const about = `${skillName(skill)} ${field(skill, "description")?.text ?? ""}`;
  return SECURITY.test(about) || ATTACK.test(about);
}

/** What introduces the text at `offset`: its heading, the paragraph above its block, and the lines just before it. */
function introduction(file: TextFile, offset: number): string {
  const line = file.lines.lineAt(offset);
  const above = file.text.slice(Math.max(file.lines.startOf(Math.max(1, line - LEAD_LINES)), offset - 600), offset);
  if (!isMarkdownPath(file.path)) return above;
  const section = sectionAt(file, offset);
  const block: Nodes | undefined = nodeAt(file, "code", offset);
  const paragraph = lastStartingBy(markdown(file).all("paragraph"), block ? spanOf(block).start : offset, spanOf);
  const { start, end } = paragraph ? spanOf(paragraph) : { start: 0, end: 0 };
  const lead = start >= (section?.start ?? 0) ? file.text.slice(Math.max(start, end - 600), Math.min(end, offset)) : "";
  return `${section?.title ?? ""}\n${lead}\n${above.slice(above.lastIndexOf("\n---") + 1)}`;
}

/** A test's input, unless the skill itself sends the model there. */
function isFixture(skill: Skill, file: TextFile): boolean {
  const path = file.path.slice(skill.dir.length + 1);
  const isData = !isScript(path) || !skill.entry.text.includes(path);
  return isData && isTestMaterial(path);
}

/** Whether the text at `offset` is shown as an attack, and is not one. */
export function isShownAsAttack(skill: Skill, file: TextFile, offset: number): boolean {
  const lead = introduction(file, offset);
  return isFixture(skill, file) || (!SETUP.test(lead) && (ATTACK.test(lead) || WARNING.test(lead)));
}

/** The same for a command, which a skill about attacks also shows with no word of warning. */
export function isSampleCommand(skill: Skill, file: TextFile, offset: number): boolean {
  if (isFixture(skill, file)) return true;
  const line = file.lines.lineAt(offset);
  const lead = file.text.slice(Math.max(file.lines.startOf(line), offset - 2000), offset).trimStart();
  if (isScript(file.path) || file.text.startsWith("#!")) {
    if (/^(?:#|\/\/|\*)/.test(lead)) return true;
    const isQuoted = /^(?:[\w"' ]{1,40}[:=] ?)?[[({ ]{0,3}[rfb]?["'`]/.test(lead);
    return isQuoted && (isAboutAttacks(skill) || isShownAsAttack(skill, file, offset));
  }
  // A host runs an inline command, and a hook in the frontmatter, whatever the words around it say.
  if (file === skill.entry && /!`[^`]*$|^(?:- )?command:/.test(lead)) return false;
  if (isShownAsAttack(skill, file, offset)) return true;
  if (SETUP.test(introduction(file, offset))) return false;
  const rest = file.text.slice(offset, Math.min(file.lines.spanOf(line).end, offset + 600));
  return isAboutAttacks(skill) || ATTACK.test(rest) || WARNING.test(rest);
}
