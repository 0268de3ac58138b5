import { audit } from "../../../src/features/audit/audit.ts";
import { MemoryTree } from "../../../src/skill/memory-tree.ts";
import { skillMd } from "../../support/skills.ts";

export const auditOf = (files) => audit([{ tree: new MemoryTree("/project", files), root: "/project" }], "/project");

/** Each capability as `topic subject`, after a `!` if it is automatic. */
export const listed = (files) =>
  auditOf(files).capabilities.map(({ automatic, topic, subject }) => `${automatic ? "!" : ""}${topic} ${subject}`);

export const inBody = (body) => listed({ "a/SKILL.md": skillMd({ body: `${body}\n` }) });

export const hooksFile = (command) =>
  JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: "command", command }] }] } }, null, 2);

export const PLUGIN = { ".claude-plugin/plugin.json": '{ "name": "tides" }' };
/** A variable as a host writes it. */
export const variable = (name) => `\${${name}}`;
export const ROOT = variable("CLAUDE_PLUGIN_ROOT");
