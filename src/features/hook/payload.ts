import { attempt, UsageError } from "../../base/errors.ts";
import { isRecord } from "../../base/text/collections.ts";

/** Whose way of asking, and so of being answered. Copilot CLI also runs Claude Code's hooks, in nearly its words. */
export type Dialect = "claude-code" | "codex" | "copilot-as-claude" | "cursor" | "nested" | "plain";

/** What an agent host says after a tool ran. */
export interface Payload {
  readonly dialect: Dialect;
  readonly event: string;
  readonly cwd: string | undefined;
  /** Those that were written, moved or deleted. */
  readonly files: readonly string[];
}

/** The event that the plugin for OpenCode names. */
export const OPENCODE_EVENT = "tool.execute.after";

const READING_TOOLS = /^(?:read|view|glob|grep|rg$|search|list|ls)/i;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === "string" && value !== "");
}

/** Cursor on Windows gives the path of a URI, `/c:/Users/…`. */
export function nativePath(path: string, platform: string = process.platform): string {
  return platform === "win32" ? path.replace(/^\/([a-z])(?::|%3A)(?=[/\\]|$)/i, "$1:") : path;
}

function dialectOf(payload: Record<string, unknown>, event: string): Dialect {
  if ("toolName" in payload || event === OPENCODE_EVENT) return "plain";
  if (event === "postToolUse" || event === "afterFileEdit") return "cursor";
  if (event !== "PostToolUse") return "nested";
  if ("tool_result" in payload) return "copilot-as-claude";
  return "turn_id" in payload || payload.tool_name === "apply_patch" ? "codex" : "claude-code";
}

/** A tool's arguments come as an object, as JSON text, or as a bare patch. */
function filesIn(given: unknown): string[] {
  const parsed: unknown = typeof given === "string" ? attempt(() => JSON.parse(given)) : given;
  const input = isRecord(parsed) ? parsed : {};
  const file = firstText(input.file_path, input.filePath, input.path);
  if (file !== undefined) return [file];
  const patch = firstText(input.command, input.patchText, input.patch, input.input, parsed, given) ?? "";
  return [...patch.matchAll(PATCHED_FILE)].map(([, path = ""]) => path.trim());
}

export function parsePayload(text: string): Payload {
  const payload: unknown = attempt(() => JSON.parse(text));
  if (!isRecord(payload)) {
    throw new UsageError(
      "`hook` reads an agent's after-edit payload, a JSON object, from standard input. `skill-doctor init --agent-hook HOST` sets it up.",
    );
  }
  const roots: unknown[] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  const event = firstText(payload.hook_event_name) ?? (roots.length > 0 ? "afterFileEdit" : "PostToolUse");
  const cwd = firstText(payload.cwd, roots[0]);
  const onlyRead = READING_TOOLS.test(firstText(payload.tool_name, payload.toolName) ?? "");
  const files = [...filesIn(payload.tool_input ?? payload.toolArgs), ...filesIn({ path: payload.file_path })];
  return {
    dialect: dialectOf(payload, event),
    event,
    cwd: cwd && nativePath(cwd),
    files: onlyRead ? [] : files.map((file) => nativePath(file)),
  };
}
