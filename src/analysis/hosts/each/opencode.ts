import { present, typed } from "../demands.ts";
import { type Host, NO_UTF16 } from "../host.ts";
import { fileElement } from "../listing-entries.ts";
import { grayMatter, loader, mapLines } from "../loader.ts";
import { settings } from "../settings/opencode.ts";

/** A top-level value with a colon becomes a literal block, unless its key has a hyphen. */
function repairLine(line: string): string {
  const [, key, value] = /^([A-Za-z_]\w*)\s*:\s*([^\s"'].*)$/s.exec(line) ?? [];
  return value?.includes(":") ? `${key}: |-\n  ${value.trim()}` : line;
}

export default {
  profile: {
    label: "OpenCode",
    version: "1.19.5",
    source: "opencode-ai",
    basis: "run",
    encodings: NO_UTF16,
    demands: [
      present("name"),
      typed("name", ["text"]),
      present("description", "hides"),
      typed("description", ["text"]),
    ],
  },
  ownFolder: /\/(?:\.opencode|\.config\/opencode)\/skills?\//,
  load: loader(grayMatter, {
    // Any other word after the dashes names an engine. gray-matter would run `---js`, which is never modelled.
    opening: /^---[ \t]*(?:(?:ya?ml|json)[ \t]*)?\r?\n/i,
    // With no closing fence the whole file is read as YAML.
    closing: /\n---|$/,
    // It needs both fences, and nothing around the first.
    repair: (yaml, raw) => (/^---\r?\n/.test(raw) && raw.includes("\n---") ? mapLines(yaml, repairLine) : yaml),
  }),
  name: (text) => text,
  substitutes: "always",
  layout: {
    project: [".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"],
    user: [".config/opencode/skills", ".config/opencode/skill", ".claude/skills", ".agents/skills"],
    movedBy: ["XDG_CONFIG_HOME", ".config"],
    signs: [".opencode", ".config/opencode"],
    enters: ["dot-folders", "node_modules", "skills"],
    keeps: "either",
  },
  listing: { entry: fileElement() },
  doctor: {
    settings,
    looseFileNote:
      "Its docs describe V2, which loads a flat skills/NAME.md. This version, which npm installs, does not.",
  },
} satisfies Host;
