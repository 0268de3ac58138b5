import { isRecord } from "../../base/text/collections.ts";
import { compareText } from "../../base/text/wording.ts";
import { type BodyVerdict, type CachedVerdict, VERDICTS } from "../../skill/verdicts/lookup.ts";

const VERSION = 1;

/** The verdicts of one kind, by model and key. */
export interface Shelf<Entry> {
  /** The model that was asked last. */
  latest: string | undefined;
  readonly models: Map<string, Map<string, Entry>>;
}

/** Verdicts on sentences are at the top. Those on bodies are under a key that a release without them passes over. */
export interface CacheContent extends Shelf<CachedVerdict> {
  readonly bodies: Shelf<BodyVerdict>;
}

export function emptyCache(): CacheContent {
  return { latest: undefined, models: new Map(), bodies: { latest: undefined, models: new Map() } };
}

// Checked by hand, as every run reads thousands of these.
function isEntry(value: unknown): value is CachedVerdict {
  if (!isRecord(value)) return false;
  const { verdict, reason, rewrite = "", votes = 1, by = "" } = value;
  const isVerdict = (VERDICTS as readonly unknown[]).includes(verdict);
  return isVerdict && [reason, rewrite, by].every((one) => typeof one === "string") && Number.isInteger(votes);
}

function isBodyEntry(value: unknown): value is BodyVerdict {
  if (!isRecord(value) || !isRecord(value.checks) || !Array.isArray(value.steps)) return false;
  if (typeof (value.by ?? "") !== "string") return false;
  const isStep = (step: unknown): boolean =>
    isRecord(step) && [step.title, step.quote, step.operation].every((one) => typeof one === "string");
  return (
    Object.values(value.checks).every((one) => one === null || typeof one === "string") && value.steps.every(isStep)
  );
}

function parseShelf<Entry>(value: unknown, fits: (entry: unknown) => entry is Entry): Shelf<Entry> | undefined {
  if (!isRecord(value) || typeof value.latest !== "string" || !isRecord(value.models)) return undefined;
  const models = new Map<string, Map<string, Entry>>();
  for (const [model, verdicts] of Object.entries(value.models)) {
    const entries = isRecord(verdicts) ? Object.entries(verdicts) : undefined;
    if (!entries?.every((pair): pair is [string, Entry] => fits(pair[1]))) return undefined;
    models.set(model, new Map(entries));
  }
  return { latest: value.latest || undefined, models };
}

/** The content, or what is wrong with the file and how to mend it. */
export function parseCache(text: string): CacheContent | string {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    return /^<{7}/m.test(text)
      ? "it holds a merge conflict. Take either side, then run `lint --llm`"
      : "it is not valid JSON. Restore it or delete it";
  }
  const foreign = "it is not a file of verdicts. Restore it or delete it, or change `llm.cache`";
  if (!isRecord(file)) return foreign;
  const { version } = file;
  if (typeof version === "number" && version > VERSION) {
    return `it has version ${version}, and this release reads ${VERSION}. Upgrade skill-doctor`;
  }
  const sentences = parseShelf(file, isEntry);
  const bodies = file.bodies === undefined ? emptyCache().bodies : parseShelf(file.bodies, isBodyEntry);
  return version === VERSION && sentences && bodies ? { ...sentences, bodies } : foreign;
}

function block<Value>(members: ReadonlyMap<string, Value>, indent: string, show: (value: Value) => string): string {
  const lines = [...members]
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, value]) => `\n${indent}  ${JSON.stringify(key)}: ${show(value)}`);
  return `{${lines.join(",")}\n${indent}}`;
}

function formatShelf({ latest = "", models }: Shelf<unknown>, indent: string): string {
  const body = block(models, indent, (entries) => block(entries, `${indent}  `, (entry) => JSON.stringify(entry)));
  return `${indent}"latest": ${JSON.stringify(latest)},\n${indent}"models": ${body}`;
}

/** Sorted, with one verdict to a line, so that diffs are small and branches merge. */
export function formatCache(content: CacheContent): string {
  const bodies = content.bodies.models.size > 0 ? `,\n  "bodies": {\n${formatShelf(content.bodies, "    ")}\n  }` : "";
  return `{\n  "version": ${VERSION},\n${formatShelf(content, "  ")}${bodies}\n}\n`;
}
