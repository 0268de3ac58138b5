import { fact, type Skill, sectionAt, type TextFile } from "../../../src/kit.ts";
import { isScript } from "../../../src/skill/file-kinds.ts";
import { followsInterpreter, isRun, isWindowsFence } from "./commands.ts";
import { around, introductionOf, isListItem, lineAbove, syntaxAt } from "./context.ts";
import type { Document } from "./graph.ts";
import type { Mention } from "./mentions.ts";

// Where a backslash is what the reader's shell needs.

const WINDOWS = /\b(?:windows|win(?:32|64)?|powershell|pwsh|cmd(?:\.exe)?|command prompt|dos|batch file)\b/i;
/** A prompt, a cmdlet, a variable, a drive or a command that only those shells have. */
const WINDOWS_SYNTAX =
  /(?:^|`)\s*(?:PS\b[^>]*>|[A-Z]:\\[^>]*>|[A-Z][a-z]+-[A-Z]\w+ |(?:py|call|type|del|dir|xcopy|robocopy|start|&) )|\$env:|%\w+%|\b[A-Z]:\\/;

const speaksOfWindows = fact(({ text }: TextFile): boolean => WINDOWS.test(text));

const namedWithSlashes = fact(
  ({ mentions }: Document): Set<string> =>
    new Set(mentions.flatMap(({ text, target }) => (text.includes("/") ? target : []))),
);

/** Whether a path is a Windows program, or its command, its block or the words that present it are for Windows. */
export function isForWindows(file: TextFile, mention: Mention): boolean {
  const { before, after } = around(file, mention);
  if (/\.(?:ps1|bat|cmd|exe)$/i.test(mention.path) || WINDOWS_SYNTAX.test(before + mention.text)) return true;
  if (isWindowsFence(syntaxAt(file, mention))) return true;
  if (mention.isLink || !speaksOfWindows(file)) return false;
  const lead = isListItem(before) ? lineAbove(file, mention.start, (line) => !isListItem(line)) : "";
  const heading = sectionAt(file, mention.start)?.title ?? "";
  return [introductionOf(file, mention), before, after, lead, heading].some((words) => WINDOWS.test(words));
}

/** A script that runs anywhere, in a skill that never says it is for Windows, and with no command for other systems. */
export function isOnlyWayGiven(skill: Skill, document: Document, mention: Mention): boolean {
  const { file, mentions } = document;
  if (mention.base !== "relative" || /\.ps1$/i.test(mention.path) || !followsInterpreter(file, mention)) return false;
  if ([skill.entry, file].some(({ text }) => /\bwin(?:dows|32|64)\b/i.test(text))) return false;
  return !mentions.some((one) => one.target === mention.target && one.text.includes("/") && isRun(file, one));
}

/** Whether a path with backslashes could be part of a command for cmd.exe or PowerShell, though nothing near says so. */
export function mayBeForWindows(document: Document, mention: Mention): boolean {
  const { file } = document;
  const { kind } = syntaxAt(file, mention);
  if (kind === "link" || !mention.text.includes("\\")) return false;
  const { before, after } = around(file, mention);
  const isAlone = kind === "prose" || (kind === "code" && before.endsWith("`") && after.startsWith("`"));
  if (isAlone && !isScript(mention.path)) return false;
  // An interpreter takes either slash. But a text that gives a command both ways means each.
  if (!followsInterpreter(file, mention) || speaksOfWindows(file)) return true;
  return namedWithSlashes(document).has(mention.target);
}
