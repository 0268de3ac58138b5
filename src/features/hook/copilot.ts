import { attempt } from "../../base/errors.ts";
import { gitRootOf } from "../../skill/git/root.ts";
import { child } from "../../skill/paths.ts";
import { readTextFile } from "../../skill/text-file.ts";
import type { Tree } from "../../skill/tree.ts";

/** From the repository's top. */
export const COPILOT_HOOK_FILE = ".github/hooks/skill-doctor.json";

/** Copilot CLI runs its own hook and Claude Code's too, and the agent should hear only one. */
export function hasCopilotHook(tree: Tree, cwd: string): boolean {
  const file = child(gitRootOf(tree, cwd) ?? cwd, COPILOT_HOOK_FILE);
  return (
    attempt(() => {
      const { hooks, disableAllHooks } = JSON.parse(readTextFile(tree, file).text);
      return !disableAllHooks && hooks.postToolUse.length > 0;
    }) ?? false
  );
}
