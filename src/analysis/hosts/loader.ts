import { loadHotChunk } from "../../base/runtime/chunks.ts";
import { isRecord } from "../../base/text/collections.ts";
import { parseYaml } from "../../skill/facts/yaml.ts";
import { LIMITS } from "../../skill/limits.ts";
import type { Values } from "./demands.ts";
import type * as HostYaml from "./host-yaml.chunk.ts";

/** What a loader makes of a file's text, before it judges the fields. */
export interface ParsedFile {
  readonly values: Values;
  /** What it takes for the body. */
  readonly body: string;
  /** It found no frontmatter, or could not parse it. */
  readonly failure?: "fences" | "yaml";
}

/** `text` keeps its BOM, if it has one. */
export type Loader = (text: string) => ParsedFile;

/** Undefined stands for an error. */
export type YamlReader = (source: string) => unknown;

interface Syntax {
  readonly prepare?: (text: string) => string;
  readonly opening?: RegExp;
  readonly closing?: RegExp;
  /** What it parses after an error. `raw` is the whole file. */
  readonly repair?: (yaml: string, raw: string) => string;
}

export function withoutBom(text: string): string {
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}

/** Cuts at the first match of `closing` after `opening`, which may share the opening's line feed. */
export function split(
  text: string,
  { opening = /^---[ \t]*\r?\n/, closing = /\n---[ \t]*(?:\r?\n|$)/ }: Syntax = {},
): { yaml: string; body: string } | undefined {
  const opened = opening.exec(text);
  if (!opened) return undefined;
  const rest = text.slice(opened[0].length - (opened[0].endsWith("\n") ? 1 : 0));
  const closed = closing.exec(rest);
  if (!closed) return undefined;
  return { yaml: rest.slice(0, closed.index).replace(/\r$/, ""), body: rest.slice(closed.index + closed[0].length) };
}

/** The usual course. Unless told otherwise, it passes over a BOM, wants a `---` line at each end, and repairs nothing. */
export function loader(parse: YamlReader, syntax: Syntax = {}): Loader {
  const { prepare = withoutBom, repair } = syntax;
  return (raw) => {
    const text = prepare(raw);
    const parts = split(text, syntax);
    if (!parts) return { values: {}, body: text, failure: "fences" };
    const { yaml, body } = parts;
    if (yaml.length > LIMITS.frontmatterBytes) return { values: {}, body, failure: "yaml" };
    const first = parse(yaml);
    const value = first === undefined && repair ? parse(repair(yaml, raw)) : first;
    return value === null || isRecord(value) ? { values: value ?? {}, body } : { values: {}, body, failure: "yaml" };
  };
}

/** Rewrites each line, without its line end. */
export function mapLines(yaml: string, rewrite: (line: string) => string): string {
  return yaml.split(/\r?\n/).map(rewrite).join("\n");
}

export function isQuoted(value: string): boolean {
  return value.length > 1 && (value[0] === '"' || value[0] === "'") && value.at(-1) === value[0];
}

export function unquoted(value: string): string {
  return isQuoted(value) ? value.slice(1, -1) : value;
}

/** YAML allows none of these, but the `yaml` package lets them through. */
export const UNPRINTABLE_IN_YAML = /[^\t\n\r -~\x85\xa0-\ufffd]/;

function fromChunk(parser: keyof typeof HostYaml, dialect?: HostYaml.Dialect): YamlReader {
  return (source) => {
    if (source.length > LIMITS.frontmatterBytes) return undefined;
    const chunk = loadHotChunk<typeof HostYaml>("host-yaml");
    try {
      return chunk[parser](source, dialect) ?? null;
    } catch {
      return undefined;
    }
  };
}

/** The `yaml` package with its defaults. */
export const strictYaml: YamlReader = (source) => {
  const { value, repeats } = parseYaml(source);
  return repeats.length > 0 ? undefined : value;
};

export const lastKeyWinsYaml: YamlReader = (source) => parseYaml(source).value;

export const jsYaml = fromChunk("jsYaml");
export const grayMatter = fromChunk("grayMatter");

/** The validators' Python parsers. */
export function pyYaml(dialect: HostYaml.Dialect): YamlReader {
  const parse = fromChunk("libyaml", dialect);
  return (source) => (UNPRINTABLE_IN_YAML.test(source) || /^\t/m.test(source) ? undefined : parse(source));
}

/** How JSON writes half of an emoji. */
export const SURROGATE_ESCAPE = /\\u[dD][89a-fA-F][\da-fA-F]{2}/;

/** The same, but it refuses a surrogate escape. A bad escape in its place fails just where one is read as an escape. */
export function libyaml(dialect: HostYaml.Dialect): YamlReader {
  const parse = pyYaml(dialect);
  return (source) => {
    const spoilt = source.split(SURROGATE_ESCAPE).join("\\q");
    return spoilt !== source && parse(spoilt) === undefined ? undefined : parse(source);
  };
}
