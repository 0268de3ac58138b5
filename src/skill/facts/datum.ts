import { isRecord } from "../../base/text/collections.ts";
import type { JsonFault, JsonPath } from "../../base/text/json.ts";
import type { Span } from "../../base/text/span.ts";
import type { TextFile } from "../text-file.ts";

/** A parsed JSON, YAML, TOML or CSV file. */
export interface DataDocument {
  readonly value: unknown;
  readonly fault?: JsonFault | undefined;
  spanOf(path: JsonPath): Span;
}

/** A value that knows where it stands, so that readers need not care which syntax it came in. */
export class Datum {
  constructor(
    readonly file: TextFile,
    private readonly document: DataDocument,
    readonly value: unknown = document.value,
    private readonly path: JsonPath = [],
    /** Members that were written elsewhere, and still say where. */
    private readonly laid?: ReadonlyMap<string, Datum>,
  ) {}

  private inner(key: string | number, value: unknown): Datum {
    return new Datum(this.file, this.document, value ?? null, [...this.path, key]);
  }

  /** The whole of its file. */
  get root(): Datum {
    return new Datum(this.file, this.document);
  }

  /** Another value that stands in this one's place. */
  holding(value: unknown): Datum {
    return new Datum(this.file, this.document, value, this.path);
  }

  /** This map, with the members of another laid over it, less the one that led from there to here. */
  under(other: Datum, link: string): Datum {
    const members = other.keys.filter((key) => key !== link).map((key) => [key, other.get(key) as Datum] as const);
    const value = { ...(this.value as object), ...Object.fromEntries(members.map(([key, one]) => [key, one.value])) };
    return new Datum(this.file, this.document, value, this.path, new Map([...(this.laid ?? []), ...members]));
  }

  get span(): Span {
    return this.document.spanOf(this.path);
  }

  /** A scalar as text; empty for anything else. */
  get text(): string {
    return typeof this.value === "object" || this.value === undefined ? "" : String(this.value).trim();
  }

  /** `text`, with the spaces around it. */
  get exact(): string {
    return typeof this.value === "string" ? this.value : this.text;
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  get isMap(): boolean {
    return isRecord(this.value);
  }

  get keys(): string[] {
    return isRecord(this.value) ? Object.keys(this.value) : [];
  }

  /** A list's items. Any other value stands for a list of itself, and null for an empty one. */
  get items(): Datum[] {
    if (!Array.isArray(this.value)) return this.value === null ? [] : [this];
    return this.value.map((item, index) => this.inner(index, item));
  }

  /** The first of these keys that is present. */
  get(...keys: readonly string[]): Datum | undefined {
    const { value } = this;
    if (!isRecord(value)) return undefined;
    const key = keys.find((one) => Object.hasOwn(value, one));
    return key === undefined ? undefined : (this.laid?.get(key) ?? this.inner(key, value[key]));
  }

  /** The items under all of these keys. */
  all(...keys: readonly string[]): Datum[] {
    const { value } = this;
    if (!isRecord(value)) return [];
    return keys.filter((key) => Object.hasOwn(value, key)).flatMap((key) => this.get(key)?.items ?? []);
  }

  texts(...keys: readonly string[]): string[] {
    return this.all(...keys).flatMap(({ text }) => text || []);
  }

  /** The first of these keys that holds a scalar with some text. */
  scalar(...keys: readonly string[]): Datum | undefined {
    for (const key of keys) {
      const found = this.get(key);
      if (found?.text) return found;
    }
    return undefined;
  }

  count(...keys: readonly string[]): number | undefined {
    const value = this.get(...keys)?.value;
    return typeof value === "number" ? value : undefined;
  }

  /** The deepest value that exists along `path`. */
  at(path: readonly string[]): Datum {
    let found: Datum = this;
    for (const key of path) {
      const item = Array.isArray(found.value) ? found.value[Number(key)] : undefined;
      const next = item === undefined ? found.get(key) : found.inner(Number(key), item);
      if (!next) break;
      found = next;
    }
    return found;
  }
}
