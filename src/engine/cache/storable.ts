import { findSecrets } from "../../base/safety/secrets.ts";
import type { Trace } from "../../base/trace.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** So much of a credential gives it away, wherever it is cut. */
const PIECE = 12;

function survivesJson(value: unknown, isItem: boolean): boolean {
  if (typeof value === "string") return findSecrets(value).length === 0;
  if (typeof value === "number") return Number.isFinite(value);
  if (value === undefined) return !isItem;
  if (value === null || typeof value === "boolean") return true;
  if (Array.isArray(value)) return value.every((item) => survivesJson(item, true));
  return (
    Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every((one) => survivesJson(one, false))
  );
}

/** The data as JSON, unless it holds a credential or would come back as something else. */
export function storable(data: object): string | undefined {
  return survivesJson(data, false) ? JSON.stringify(data) : undefined;
}

/** Every observation in a trace. */
export function flattened(trace: Trace): string[] {
  const all = new Set<string | Trace>(trace);
  for (const one of all) if (typeof one !== "string") for (const inner of one) all.add(inner);
  return [...all].filter((one) => typeof one === "string");
}

/** Whether a piece of a credential in the files would be stored. Apart from its context it would not be recognised. */
export function leaks(files: readonly TextFile[], text: string, trace: Trace): boolean {
  const secrets = files.flatMap((file) =>
    findSecrets(file.text).map(({ start, prefix, end }) => file.text.slice(start + prefix, end).toLowerCase()),
  );
  if (secrets.length === 0) return false;
  const pieces = new Set<string>();
  for (const secret of secrets) {
    for (let at = 0; at + PIECE <= secret.length; at++) pieces.add(secret.slice(at, at + PIECE));
  }
  const stored = [text, ...flattened(trace)].join("\n").toLowerCase();
  for (let at = 0; at + PIECE <= stored.length; at++) if (pieces.has(stored.slice(at, at + PIECE))) return true;
  return false;
}
