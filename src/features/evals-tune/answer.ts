import * as z from "zod/mini";
import { saysWhen } from "../../analysis/description/trigger.ts";
import { isRecord } from "../../base/text/collections.ts";

/** What the model is asked for. */
export const SHAPE = z.object({ descriptions: z.array(z.string()) });

const MOST_DEPTH = 4;
/** The keys that may hold proposals, the likeliest first. The first that gives any is taken. */
const KEYS = [
  /descriptions$/i,
  /proposal|candidate|suggestion|option|variant|alternative/i,
  /description/i,
  /^(?:text|value)$/i,
];
const NOT_PROPOSED = /^(?:old|current|present|original|previous)|reason|rationale/i;

function textsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (depth > MOST_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, depth + 1));
  const entries = isRecord(value) ? Object.entries(value).filter(([key]) => !NOT_PROPOSED.test(key)) : [];
  const groups = [
    ...KEYS.map((pattern) => entries.filter(([key]) => pattern.test(key))),
    // A wrapper, under any name.
    entries.filter(([, inner]) => isRecord(inner) || (Array.isArray(inner) && entries.length === 1)),
  ];
  for (const group of groups) {
    const texts = group.flatMap(([, inner]) => textsIn(inner, depth + 1));
    if (texts.length > 0) return texts;
  }
  return [];
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Without the key or the quotes that it would have in the file. */
function bare(text: string): string {
  const value = oneLine(text).replace(/^description: (?:[>|][-+]? )?/i, "");
  return /^"[^"]*"$|^'[^']*'$/.test(value) ? value.slice(1, -1).trim() : value;
}

/** What is taken: a list of descriptions or a single one, bare or in objects, under any likely key. */
export const ANSWER = z.pipe(
  z.pipe(
    z.unknown(),
    z.transform((value) => [...new Set(textsIn(value).map(bare))].filter(Boolean)),
  ),
  z.array(z.string()).check(z.refine((texts) => texts.length > 0, "it holds no description")),
);

/** Descriptions in tags, after `description:`, in a list, or alone. Bare prose must say when, or it may be an apology. */
export function fromProse(reply: string): string[] {
  const text = (reply.split("</think>").at(-1) as string).slice(0, 20_000);
  const marked = [/<(?:new_)?description>([^<]+)</gi, /^(?:new )?description: *(.{8,})/gim, /^(?:\d+[.)]|[-*]) +(.+)/gm]
    .map((pattern) => [...text.matchAll(pattern)].map(([, one = ""]) => one))
    .find((found) => found.length > 0);
  return marked ?? text.split(/\r?\n\r?\n/).filter((one) => !/^\s*[[{]/.test(one) && saysWhen(oneLine(one)));
}
