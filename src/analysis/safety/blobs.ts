import { isUtf8 } from "node:buffer";
import { inflateRawSync, unzipSync } from "node:zlib";
import { attempt } from "../../base/errors.ts";

export type BlobEncoding = "base64" | "base32" | "hex" | "escapes";

export interface Blob {
  readonly encoding: BlobEncoding;
  /** Undefined if it is not text. */
  readonly decoded: string | undefined;
}

/** How many times larger a compressed blob may grow. */
const MOST_GROWTH = 30;
/** A shorter run that decodes to no text is more likely a word than data. */
const SHORTEST_OPAQUE = 40;
const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

const SHAPES: Record<BlobEncoding, RegExp> = {
  base64: /^(?:[\w+/-]{8,}={0,2}|[\w+/-]{2,7}={1,2})$/,
  base32: /^[A-Z2-7]{8,}=*$/,
  hex: /^(?:[\da-f]{2}){4,}$/i,
  escapes: /^(?:\\x[\da-f]{2}|\\0?[0-3]?[0-7]{2}){4,}$/i,
};

function fromBase32(run: string): Buffer {
  const bits = [...run.replaceAll("=", "")].map((char) => BASE32.indexOf(char).toString(2).padStart(5, "0")).join("");
  return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
}

function bytesOf(run: string, encoding: BlobEncoding): Buffer {
  if (encoding === "base32") return fromBase32(run);
  if (encoding !== "escapes") return Buffer.from(run, encoding);
  const codes = run.toLowerCase().split("\\").slice(1);
  return Buffer.from(codes.map((code) => Number.parseInt(code.replace("x", ""), code.startsWith("x") ? 16 : 8)));
}

/** PowerShell's commands are UTF-16. */
function textIn(bytes: Buffer): string | undefined {
  const isWide = bytes.length >= 4 && bytes[1] === 0 && bytes[3] === 0;
  const text = isWide ? bytes.toString("utf16le") : isUtf8(bytes) ? bytes.toString() : "";
  const controls = text.match(/[^\s -~\xa0-\uffff]/g)?.length ?? 0;
  return /[a-z]{2}/i.test(text) && controls * 10 <= text.length ? text : undefined;
}

function inflated(bytes: Buffer): Buffer | undefined {
  const limit = { maxOutputLength: MOST_GROWTH * bytes.length };
  const whole = attempt(() => unzipSync(bytes, limit)) ?? attempt(() => inflateRawSync(bytes, limit));
  // The start of a hash can happen to inflate to a few letters.
  return whole && 3 * whole.length > bytes.length ? whole : undefined;
}

/** Undefined for a run that is not in this encoding, or is a word or a placeholder. Nothing is evaluated. */
export function decodeBlob(run: string, encoding: BlobEncoding): Blob | undefined {
  // A plain word can happen to decode to letters.
  if (!SHAPES[encoding].test(run) || (encoding === "base64" && /^[A-Z]?[a-z_/-]+$/.test(run))) return undefined;
  const bytes = bytesOf(run, encoding);
  const decoded = textIn(bytes) ?? (bytes.length > 16 ? textIn(inflated(bytes) ?? Buffer.alloc(0)) : undefined);
  const isMixed = encoding !== "base64" || (/\d/.test(run) && /[A-Z]{2}/.test(run) && /[a-z]/.test(run));
  const isData = run.length >= SHORTEST_OPAQUE && isMixed && !/[a-z]{12}|[-_].*\/|\/.*[-_]/.test(run.slice(0, 200));
  return decoded !== undefined || isData ? { encoding, decoded } : undefined;
}
