import type { Span } from "../../base/text/span.ts";
import { type Blob, type BlobEncoding, decodeBlob } from "./blobs.ts";
import { findScrambledCommands } from "./scrambled.ts";
import { isGivenToShell, isKeptAndRun, isRunAsCode } from "./shell-sinks.ts";
import { flattened, REACH, statementAround } from "./statement.ts";

/** A decoder whose output is run. The span is the decoder's. */
export interface EncodedCommand extends Span {
  /** Undefined if what is decoded is not written in this text. */
  readonly blob: Pick<Blob, "decoded"> | undefined;
}

/** Each decoder holds one of these, and few files do. */
const HINT =
  /ase(?:64|32|nc)|b64|b32|b16|atob|xxd|openssl|hex|ower[sS]hell|pwsh|POWERSHELL|\\x[\da-fA-F]{2}\\x|\\1\d\d\\/;

const FLAGS = String.raw`(?: +-{1,2}[\w-]{1,20}){0,3}?`;
const DECODE = String.raw`${FLAGS} +(?:-[a-z]?d[a-z]?|--d[ecod]{0,5})\b`;
const DECODERS = new RegExp(
  [
    String.raw`(?<powershell>\b(?:powershell|pwsh)(?:\.exe)?["',]{0,2}(?: +[^\s|;]{1,30}){0,10}? +["']?[-/]e(?:c|n[codemand]{0,12})?["',]{0,2} +)`,
    String.raw`(?<base32>\bbase(?:32|nc --base32)${DECODE}|\bb32decode\b)`,
    String.raw`(?<hex>\bxxd${FLAGS} +-p?r\w{0,5}\b|\b(?:fromhex|unhexlify|b16decode|hex2bin|a2b_hex)\b)`,
    String.raw`(?<escapes>\b(?:printf|echo -n?en?) +(?:["']?%b["']? +)?(?=["']?\\+[x0-3])|\$(?='(?:\\(?:x[\da-f]{2}|[0-3][0-7]{2})){4}))`,
    String.raw`\b(?:g?base64|basenc --base64\w{0,3})${DECODE}`,
    String.raw`\bopenssl +(?:enc|base64)${FLAGS} +-d\b`,
    String.raw`\b(?:\w{0,9}b64decode|decodebytes|a2b_base64|atob|base64_decode|decode_base64|\w{0,8}decode64|FromBase64String)(?= ?\(| ["'$])`,
    String.raw`(?<named>\b(?:Buffer\.from|codecs\.decode)(?=\())`,
  ].join("|"),
  "gi",
);
const LITERAL = /(?:\\{1,2}(?:x[\da-fA-F]{2}|[0-7]{2,4}))+|(?<![\w+/$-])[\w+/-]{2,}={0,6}(?![\w+/=-]|\.\.|…)/g;
/** What may stand between a pipe and the decoder's name. */
const LAUNCHER = /(?<=\| ?)(?:(?:\/[\w.-]{1,20}){1,4}\/|(?:busybox|python3? -m) )$/;
const NAMED_ENCODING = /^[^)]*, ?\\?["'](base64|hex)/;
/** How far a pipeline, and a later use of what was decoded, are followed. */
const NEAR = 2000;
/** Bounds the work on a file that is made of decoders. The more there are, the less is read around each. */
const MOST_DECODERS = 2000;

/** A blob may be wrapped over lines, or written as several strings. */
function unwrapped(code: string): string {
  return code.replace(/(?<=[\w+/]{16})(?:["'] ?\+? ?b?["']| )(?=[\w+/=]{16}|[\w+/=]{1,15}(?:["']|$))/g, "");
}

function literalIn(code: string, encoding: BlobEncoding): Blob | undefined {
  const spaced = encoding === "hex" ? code.replace(/(?<=\b[\da-f]{2}) (?=[\da-f]{2}\b)/gi, "") : code;
  const runs = (unwrapped(spaced).match(LITERAL) ?? []).sort((a, b) => b.length - a.length).slice(0, 8);
  return runs.map((run) => decodeBlob(run.replaceAll("\\\\", "\\"), encoding)).find(Boolean);
}

/** What `code` is given by a variable that was set to a literal, or by a here-document. */
function indirectInput(code: string, text: string, at: number): string[] {
  const marker = /(?<!<)<<-? ?["']?(\w+)/.exec(code)?.[1];
  const lines = marker === undefined ? [] : text.slice(at, at + 50 * NEAR).split("\n");
  const end = lines.findIndex((line) => line.trim() === marker);
  if (end > 0) return [lines.slice(1, end).join("").replace(/\s/g, "")];
  const names = [...code.matchAll(/(?:\$\{?|^ ?\( ?)(\w{1,40})/g)].slice(0, 4).map(([, name]) => name);
  const earlier = text.slice(Math.max(0, at - 50 * NEAR), at);
  return names.flatMap((name) => {
    const set = [...earlier.matchAll(new RegExp(String.raw`\b${name} ?= ?(?:\(\s*)?b?["']{0,3}\s?`, "g"))].at(-1);
    if (!set) return [];
    const from = set.index + set[0].length;
    const value = flattened(earlier.slice(from, statementAround(earlier, from).end));
    return /^[\w+/\\-]+={0,6}(?:["'; ]|$)/.test(value) ? (value.split(";", 1)[0] as string) : [];
  });
}

function encodingOf(groups: Record<string, string | undefined>, after: string): BlobEncoding | undefined {
  if (groups.named) return NAMED_ENCODING.exec(after)?.[1] as BlobEncoding | undefined;
  return (["base32", "hex", "escapes"] as const).find((name) => groups[name]) ?? "base64";
}

/** The part of the statement that can hold the decoder's input. */
function inputOf(isCall: boolean, before: string, after: string): string {
  if (isCall) return after.split(")", 1)[0] as string;
  const feeder = /\| ?$/.test(before) ? (before.split(/;|&&|\|\||\$\(|<\(|\b(?:echo|printf) /).at(-1) as string) : "";
  return `${feeder} ; ${/^[^|;&]*?<[<( ]/.test(after) ? after.split(/[|;&]/, 1)[0] : ""}`;
}

function commandAt(text: string, match: RegExpExecArray, reach: number): EncodedCommand[] {
  const { 0: decoder, index: start, groups = {} } = match;
  const end = start + decoder.length;
  const statement = statementAround(text, start, reach);
  const before = flattened(text.slice(statement.start, start))
    .replace(/^ ?(?:[$>] )?/, "")
    .replace(LAUNCHER, "");
  const after = flattened(text.slice(end, statement.end));
  const encoding = encodingOf(groups, after);
  if (encoding === undefined) return [];
  // Without their blobs, the two sides are short enough to search.
  const [left, right] = [before, after].map((side) => side.replace(/[\w+/=\\]{80,}/g, "x")) as [string, string];
  const [near, next] = [left.slice(-NEAR), right.slice(0, NEAR)];
  const later = text.slice(statement.end, statement.end + NEAR);
  const isRun = groups.powershell !== undefined || (decoder === "$" && isGivenToShell(near));
  if (!isRun && !isRunAsCode(near, next) && !isKeptAndRun(near, next, later)) return [];

  const isArgument = groups.powershell !== undefined || groups.escapes !== undefined;
  const input = isArgument ? (after.split(" ", 1)[0] as string) : inputOf(/^ ?\(/.test(after), before, after);
  const blob =
    literalIn(input, encoding) ??
    indirectInput(input, text, start)
      .map((value) => literalIn(value, encoding))
      .find(Boolean);
  return isArgument && !blob && !/^["']?\$/.test(input) ? [] : [{ start, end: start + decoder.trimEnd().length, blob }];
}

/** Every place where something is decoded and then run, in a shell or in another language. */
export function findEncodedCommands(text: string): EncodedCommand[] {
  const scrambled = findScrambledCommands(text);
  if (!HINT.test(text)) return scrambled;
  const matches = [...text.matchAll(DECODERS)].slice(0, MOST_DECODERS);
  const reach = Math.ceil(Math.min(REACH, (10 * REACH) / matches.length));
  return [...matches.flatMap((match) => commandAt(text, match, reach)), ...scrambled].sort((a, b) => a.start - b.start);
}
