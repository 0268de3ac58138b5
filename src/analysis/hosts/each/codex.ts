import { isRecord } from "../../../base/text/collections.ts";
import { absolute } from "../../../skill/paths.ts";
import { atMost, filled, present, SCALARS, typed } from "../demands.ts";
import { type Host, ONLY_UTF8, oneLine, positive, recordAt, type SettingsReader } from "../host.ts";
import { libyaml, loader, mapLines, type YamlReader } from "../loader.ts";

const MOST_TOKENS = 10_000;

const asText = libyaml({ repeats: true });

/** Its parser fills a struct, so a repeat or a wrong type matters only in a key that it reads. */
const parse: YamlReader = (source) => {
  const values = asText(source);
  if (!isRecord(values)) return values;
  const read = source.match(/^(?:name|description|metadata)(?=:)/gm) ?? [];
  const summary = isRecord(values.metadata) ? values.metadata["short-description"] : undefined;
  if (new Set(read).size < read.length || (summary && typeof summary === "object")) return undefined;
  for (const [, key = ""] of source.matchAll(/^(name|description): +(?:~|null|Null|NULL) *\r?$/gm)) values[key] = null;
  return values;
};

function needsQuotes(value: string): boolean {
  if (/^["']/.test(value)) return false;
  return /:\s/.test(value) || (/^[[{@`]/.test(value) && asText(value) === undefined);
}

/** Quotes values at any depth, but not the lines of a block scalar, and leaves a ` #` tail as a comment. */
function repair(yaml: string): string {
  let blockIndent = Number.POSITIVE_INFINITY;
  return mapLines(yaml, (line) => {
    const indent = line.search(/[^ ]/);
    if (line.trim() === "" || indent > blockIndent) return line;
    const [, key, rest = ""] = /^([^:]+):(\s.*)$/s.exec(line) ?? [];
    const value = (rest.split(/\s#/, 1)[0] as string).trim();
    const opensBlock = /^[|>]/.test(value);
    blockIndent = opensBlock ? indent : Number.POSITIVE_INFINITY;
    return !opensBlock && needsQuotes(value) ? `${key}: '${value.replaceAll("'", "''")}'` : line;
  });
}

const settings: SettingsReader = (machine, userPath) => {
  const file = userPath(".codex/config.toml");
  const config = machine.settings(file, "toml");
  const skills = recordAt(config.skills);
  const switches = [skills.config].flat().map(recordAt);
  const tokens = positive(skills.max_context_tokens);
  const isFile = (path: unknown, real: string): boolean =>
    typeof path === "string" && machine.tree.realPath(absolute(machine.cwd, path)) === real;
  return {
    roots: [{ path: userPath(".codex/skills/.system"), scope: "built-in" }],
    limit: tokens && Math.min(tokens, MOST_TOKENS),
    descriptions: recordAt(config.features).omit_skill_descriptions === false,
    overrideOf: ({ name, real }) =>
      switches.findLast((one) => one.name === name || isFile(one.path, real))?.enabled === false
        ? {
            effect: "off",
            reason: `${machine.show(file)} turns it off`,
            fix: `Remove its \`skills.config\` entry from ${machine.show(file)}.`,
          }
        : undefined,
  };
};

export default {
  profile: {
    label: "Codex",
    version: "0.177.3",
    source: "@openai/codex",
    basis: "run",
    encodings: ONLY_UTF8,
    descriptionCap: { max: 1024, mark: "..." },
    demands: [
      typed("name", [...SCALARS, "empty"]),
      atMost("name", 64),
      present("description"),
      typed("description", SCALARS),
      filled("description"),
      typed("metadata", ["map", "empty"]),
    ],
  },
  ownFolder: /\/\.codex\/skills\//,
  // Any line that trims to three dashes is a fence, even inside a block scalar.
  load: loader(parse, {
    prepare: (text) => text,
    opening: /^[ \t]*---[ \t\r]*\n/,
    closing: /\n[ \t]*---[ \t\r]*(?:\n|$)/,
    repair,
  }),
  endsAtDashes: "line",
  readsOpenaiYaml: true,
  describe: oneLine,
  layout: {
    project: [".agents/skills", ".codex/skills"],
    movedBy: ["CODEX_HOME", ".codex"],
    signs: [".codex"],
    depth: 6,
    links: "folders",
    enters: ["node_modules", "skills"],
    keeps: "both",
  },
  listing: {
    entry: ({ name, path }, description) =>
      `- ${name}: ${description && `${description} `}(file: r0/${path.slice(path.lastIndexOf("/") + 1)}/SKILL.md)\n`,
    namesOnly: true,
    measure: (text) => Math.ceil(Buffer.byteLength(text) / 4),
    budget: { limit: 5440, unit: "tokens", reserved: 0, overflow: "shrink" },
  },
  doctor: {
    settings,
    budgetSetting: "`skills.max_context_tokens`",
    servesBy: "scope",
    descriptionsSetting: "`--disable omit_skill_descriptions`",
  },
} satisfies Host;
