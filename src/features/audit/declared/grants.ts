import type { ToolRule } from "../../../analysis/permissions/grants.ts";
import type { Topic } from "../capability.ts";

const WIDE_TOOL = /^(?:\*|Bash|PowerShell|shell|run_shell_command|Write|Edit|MultiEdit|WebFetch)$/i;
/** With any arguments, each of these can run, send or delete anything. */
const WIDE_PROGRAM =
  /^(?:(?:ba|z)?sh(?: -c)?|python[\d.]*(?: -c)?|node|deno|bunx?|npx|npm|pip3?|uvx?|uv run|ruby|perl|eval|env|xargs|sudo|curl|wget|ssh|nc|rm(?: -\w+)?|docker)[ :]?\*$/;

export function grantTopic({ tool, pattern }: ToolRule): Topic {
  const isWide = WIDE_TOOL.test(tool) && (pattern === undefined || WIDE_PROGRAM.test(pattern));
  return isWide ? "broad-grant" : "grant";
}

/** Undefined for a mode that asks as usual, or allows less. */
export function modeTopic(mode: string): Topic | undefined {
  if (/^(?:bypassPermissions|auto|yolo|never|danger-full-access)$/.test(mode)) return "no-prompts";
  return /^(?:acceptEdits|auto_edit)$/.test(mode) ? "broad-grant" : undefined;
}
