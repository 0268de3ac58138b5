import type { Environment } from "./connection.ts";
import { PROVIDERS } from "./providers.ts";

const FAMILIES = new Map([
  ["haiku", "claude-haiku-5-5"],
  ["sonnet", "claude-sonnet-5-6"],
  ["opus", "claude-opus-5-6"],
  ["fable", "claude-fable-5-2"],
]);
/** `opusplan` is Opus only while Claude Code plans. */
const MODES = new Map([
  ["best", "opus"],
  ["opusplan", "sonnet"],
]);

const withoutWindow = (name: string): string => name.replace(/\[\d+[km]\]$/i, "");

/** The API's name for a model. `ANTHROPIC_MODEL` is mostly set for Claude Code, whose aliases the API does not know. */
export function anthropicModelId(given: string, env: Environment): string {
  const name = withoutWindow(given);
  const alias = name.toLowerCase();
  if (alias === "default") return PROVIDERS.anthropic.defaultModel;
  const family = MODES.get(alias) ?? alias;
  const latest = FAMILIES.get(family);
  if (latest === undefined) return name;
  return withoutWindow(env[`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`]?.trim() || latest);
}
