import { parse } from "jsonc-parser";
import { isRecord } from "../../base/text/collections.ts";
import type { JsonPath } from "../../base/text/json.ts";
import { insertJson } from "../../base/text/json-edit.ts";
import { child, relative } from "../../skill/paths.ts";
import { COPILOT_HOOK_FILE } from "../hook/copilot.ts";
import { type Invocation, LOCAL, type Place, portableCommand, restarted } from "./invocation.ts";
import { opencodePlugin } from "./opencode-plugin.ts";
import { jsonList, presentText, type Setup } from "./setup.ts";

interface HookFile {
  readonly path: string;
  readonly blank?: object;
  readonly event: string;
  entry(command: string): object;
  /** Names the project's folder, where a hook may start in another. */
  readonly projectVariable?: string;
  /** The host fails the edit on such exits as a shell's "not found". */
  readonly needsSuccess?: boolean;
  readonly note?: string;
}

const RUNS_US = /skill-doctor\S* +hook\b/;
/** How an earlier release started the project's copy. */
const OLDER = [`"$CLAUDE_PROJECT_DIR/${LOCAL}" `, `${LOCAL} `];
/** Both sh and PowerShell read this. */
const SUCCEED = "; exit 0";

function starter(invocation: Invocation, projectVariable?: string): string {
  return invocation.kind === "project" ? portableCommand(invocation, projectVariable) : invocation.command;
}

function commandsIn(value: unknown, path: JsonPath): [JsonPath, string][] {
  if (typeof value === "string") return /^(?:command|bash|powershell)$/.test(`${path.at(-1)}`) ? [[path, value]] : [];
  if (Array.isArray(value)) return value.flatMap((item, index) => commandsIn(item, [...path, index]));
  return isRecord(value) ? Object.entries(value).flatMap(([key, item]) => commandsIn(item, [...path, key])) : [];
}

function switchesHooksOff(path: string): boolean {
  return parse(presentText(path) ?? "", [], { allowTrailingComma: true })?.disableAllHooks === true;
}

function hookSetup(invocation: Invocation, file: HookFile): Setup {
  const { path, blank = {}, event, entry, projectVariable, needsSuccess, note } = file;
  const start = starter(invocation, projectVariable);
  const bare = `${start} hook`;
  const ending = needsSuccess ? SUCCEED : "";
  /** Flags are kept, and a command that its owner has built on is left alone. */
  const upgraded = (written: string): string => {
    const command = restarted(written, invocation, start);
    if (/[;&|<>#\n]/.test(command)) return command;
    const older = OLDER.find((start) => command.startsWith(start));
    return (
      (older ? `${portableCommand(invocation, projectVariable)} ${command.slice(older.length)}` : command) + ending
    );
  };
  return {
    path,
    note: switchesHooksOff(path)
      ? "Its `disableAllHooks` is true, so the hook will not run until you remove that."
      : note,
    merge(existing) {
      const at = ["hooks", event];
      const { text, list } = jsonList(existing, blank, at);
      const ours = commandsIn(list, at).filter(([, command]) => RUNS_US.test(command) || command.startsWith(bare));
      if (ours.length === 0) return insertJson(text, [...at, -1], entry(bare + ending));
      return ours
        .filter(([, command]) => upgraded(command) !== command)
        .reduce((edited, [place, command]) => insertJson(edited, place, upgraded(command)), text);
    },
  };
}

const nested = (matcher: string) => (command: string) => ({ matcher, hooks: [{ type: "command", command }] });

// Claude Code and Codex take exit 2 as a block. Only a command of the user's own could give it.
export const AGENT_HOOKS: Record<string, (place: Place) => Setup> = {
  "claude-code": ({ root, invocation }) =>
    hookSetup(invocation, {
      path: child(root, ".claude/settings.json"),
      event: "PostToolUse",
      entry: nested("Write|Edit|MultiEdit"),
      projectVariable: "CLAUDE_PROJECT_DIR",
      needsSuccess: invocation.kind === "given",
      note: "Claude Code runs the hook once you trust this folder.",
    }),
  codex: ({ root, invocation }) =>
    hookSetup(invocation, {
      path: child(root, ".codex/hooks.json"),
      event: "PostToolUse",
      entry: nested("apply_patch"),
      needsSuccess: invocation.kind === "given",
      note: "Codex skips the hook until you trust this folder, and then the hook itself with /hooks.",
    }),
  "copilot-cli": ({ root, top = root, invocation }) =>
    hookSetup(invocation, {
      path: child(top, COPILOT_HOOK_FILE),
      blank: { version: 1 },
      event: "postToolUse",
      entry: (command) => ({
        type: "command",
        matcher: "create|edit|apply_patch",
        bash: command,
        powershell: command,
        ...(root !== top && { cwd: relative(top, root) }),
      }),
      note: "Copilot CLI skips the hook until you trust this folder.",
    }),
  // Cursor's `afterFileEdit` cannot answer the agent; `postToolUse` can.
  cursor: ({ root, invocation }) =>
    hookSetup(invocation, {
      path: child(root, ".cursor/hooks.json"),
      blank: { version: 1 },
      event: "postToolUse",
      entry: (command) => ({ matcher: "Write", command }),
      note: "Cursor runs the hook once you trust this workspace.",
    }),
  "gemini-cli": ({ root, invocation }) =>
    hookSetup(invocation, {
      path: child(root, ".gemini/settings.json"),
      event: "AfterTool",
      entry: nested("write_file|replace"),
      needsSuccess: true,
      note: "Gemini CLI skips the hook until you trust this folder. --skip-trust is not enough.",
    }),
  opencode: ({ root, invocation }) => opencodePlugin(root, invocation, starter(invocation)),
};
