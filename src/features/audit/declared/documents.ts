import { grantsIn } from "../../../analysis/permissions/grants.ts";
import { inlineCommands } from "../../../analysis/permissions/inline-commands.ts";
import { frontmatterOf } from "../../../skill/facts/frontmatter.ts";
import { frontmatterData } from "../../../skill/facts/frontmatter-data.ts";
import { hooksIn } from "../../../skill/plugins/hooks.ts";
import { serversIn } from "../../../skill/plugins/parts.ts";
import type { TextFile } from "../../../skill/text-file.ts";
import type { Role } from "../scope.ts";
import { type Declared, declaredAt, ofHook, ofServer } from "./declared.ts";
import { grantTopic, modeTopic } from "./grants.ts";

/** Gemini CLI's commands are TOML, and mark a command so. */
const BRACED = /!\{([^\n]{1,2000})\}/g;

function* commandsIn(file: TextFile): Generator<Declared> {
  const topic = "inline-command";
  for (const { command, hosts, ...span } of inlineCommands(file)) {
    const subject = hosts.includes("claude-code") ? "inline command" : `inline command (${hosts.join(", ")} only)`;
    yield { topic, subject, file, span, text: command, command };
  }
  for (const { 0: whole, 1: command = "", index } of file.path.endsWith(".toml") ? file.text.matchAll(BRACED) : []) {
    const span = { start: index, end: index + whole.length };
    yield { topic, subject: "inline command", file, span, text: command, command };
  }
}

/** OpenClaw offers to install what a skill lists under `metadata`. */
function installersIn(file: TextFile): Declared[] {
  const steps = frontmatterData(file).get("metadata")?.get("openclaw", "clawdbot")?.all("install") ?? [];
  return steps.flatMap((step) => {
    const what = step.scalar("formula", "package", "module", "url");
    const kind = step.get("kind")?.text ?? "";
    return what ? declaredAt(what, kind === "download" ? "download-run" : "package", `${kind} ${what.text}`) : [];
  });
}

/** What a skill, a command or an agent declares. */
export function* declaredInDocument(file: TextFile, role: Role): Generator<Declared> {
  const data = frontmatterData(file);
  const { valid, fields, problem } = frontmatterOf(file);
  const hooks = data.get("hooks");
  const read = hooks ? hooksIn(hooks) : [];
  yield* read.map(ofHook);
  // A host may make more of broken YAML than we do.
  if (problem || (!valid && fields.has("hooks") && read.length === 0)) {
    const span = fields.get("hooks")?.keySpan ?? { start: 0, end: 0 };
    yield { topic: "unread", subject: "not read", file, span, text: problem ?? "its hooks are not valid YAML" };
  }
  for (const servers of data.all("mcpServers", "mcp-servers")) yield* serversIn(servers).flatMap(ofServer);
  const mode = data.scalar("permissionMode");
  const topic = mode && modeTopic(mode.text);
  if (mode && topic) yield declaredAt(mode, topic, `agent in ${mode.text} mode`, `permissionMode: ${mode.text}`);
  for (const grant of grantsIn(file, "allowed-tools")) {
    yield { topic: grantTopic(grant), subject: grant.text, file, span: grant, text: `allowed-tools: ${grant.text}` };
  }
  if (role !== "agents") yield* commandsIn(file);
  yield* installersIn(file);
}
