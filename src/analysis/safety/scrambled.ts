import type { EncodedCommand } from "./encoded-commands.ts";
import { isRunAsCode } from "./shell-sinks.ts";
import { flattened, statementAround } from "./statement.ts";

const HINT = /\| ?rev\b|[nN]-[zZ][aA]-[mM]|CharCode\(\s?\d/;
const ROT13 = String.raw`tr ["']?[a-z[\]-]{3,10}["']? ["']?\[?n-za-m[a-z[\]-]{0,9}["']?`;
/** A further step would make something else of the text, so the output must go straight to what runs it. */
const SCRAMBLED = new RegExp(
  String.raw`\b(?:echo(?: -n)?|printf) (?:'([^'\n]{4,2000})'|"([^"$\n]{4,2000})") ?\| ?(?:(rev)|${ROT13})(?= ?(?:[)\`]|\| ?(?:sudo )?[\w/]{0,20}sh\b))|\bString\.fromCharCode\(((?:\s?\d{2,3},){3,2000}\s?\d{2,3})\)`,
  "gi",
);
const NEAR = 400;
const MOST = 200;

function rotated(text: string): string {
  return text.replace(/[a-z]/gi, (char) => String.fromCharCode(char.charCodeAt(0) + (/[a-m]/i.test(char) ? 13 : -13)));
}

function plainText([, single, double, isReversed, codes]: RegExpExecArray): string {
  if (codes) return String.fromCharCode(...codes.split(",").map(Number));
  const literal = single ?? double ?? "";
  return isReversed ? [...literal].reverse().join("") : rotated(literal);
}

/** Commands that are written backwards, in ROT13 or as character codes, and then run. */
export function findScrambledCommands(text: string): EncodedCommand[] {
  if (!HINT.test(text)) return [];
  return [...text.matchAll(SCRAMBLED)].slice(0, MOST).flatMap((match) => {
    const [start, end] = [match.index, match.index + match[0].length];
    const before = flattened(text.slice(statementAround(text, start, NEAR).start, start)).trimStart();
    const after = flattened(text.slice(end, statementAround(text, end, NEAR).end));
    return isRunAsCode(before, after) ? { start, end, blob: { decoded: plainText(match) } } : [];
  });
}
