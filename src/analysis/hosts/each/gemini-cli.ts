import { isRecord } from "../../../base/text/collections.ts";
import { nameWithout, present, type Values } from "../demands.ts";
import type { Host } from "../host.ts";
import { fileElement } from "../listing-entries.ts";
import { jsYaml, type Loader, split, unquoted, withoutBom } from "../loader.ts";
import { settings } from "../settings/gemini-cli.ts";

const WANTED = /^([ \t]*)(name|description)[ \t]*:(.*)$/is;

function continues(line: string, indent: number): boolean {
  const start = line.search(/[^ \t]/);
  if (start < 0 || line[start] === "#" || WANTED.test(line)) return false;
  return start > indent || !/^[ \t]*[\w-]+[ \t]*:/.test(line);
}

/** The last `name:` and `description:` lines, in any case and at any depth. */
function scanLines(yaml: string): Values {
  const values: Record<string, string> = {};
  const lines = yaml.split(/\r?\n/);
  lines.forEach((line, at) => {
    const [, indent = "", typedKey, first = ""] = WANTED.exec(line) ?? [];
    const key = typedKey?.toLowerCase();
    if (key === "name") values.name = unquoted(first.trim());
    if (key !== "description") return;
    let end = at + 1;
    while (continues(lines[end] ?? "", indent.length)) end++;
    const words = [first.trim().replace(/^[>|][-+]?$/, ""), ...lines.slice(at + 1, end).map((more) => more.trim())];
    values.description = unquoted(words.join(" ").trim());
  });
  return values;
}

const load: Loader = (raw) => {
  const text = withoutBom(raw);
  const parts = split(text);
  if (!parts) return { values: {}, body: text, failure: "fences" };
  const values = jsYaml(parts.yaml);
  const isWhole = isRecord(values) && typeof values.name === "string" && typeof values.description === "string";
  return { values: isWhole ? values : scanLines(parts.yaml), body: parts.body };
};

export default {
  profile: {
    label: "Gemini CLI",
    version: "0.72.0",
    source: "@google/gemini-cli",
    basis: "run",
    encodings: {},
    demands: [present("name"), present("description"), nameWithout(/[:\\/<>*?"|]/, "holds %", "renames")],
  },
  heading: "gemini",
  ownFolder: /\/\.gemini\/skills\//,
  load,
  name: (text) => text.replace(/[:\\/<>*?"|]/g, "-"),
  layout: {
    project: [".agents/skills", ".gemini/skills"],
    inParents: [],
    movedBy: ["GEMINI_CLI_HOME", ""],
    signs: [".gemini"],
    depth: 1,
    keeps: "project",
    caveat: "Project skills load only in a trusted folder.",
  },
  listing: { entry: fileElement() },
  doctor: { settings },
} satisfies Host;
