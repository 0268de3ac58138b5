import { attempt, UsageError } from "../../base/errors.ts";
import { child } from "../../skill/paths.ts";
import { OPENCODE_EVENT } from "../hook/payload.ts";
import { type Invocation, restarted } from "./invocation.ts";
import type { Setup } from "./setup.ts";

const COMMAND = /(?<=^const COMMAND = )".*"(?=;)/m;

function source(command: string): string {
  return `// Adds skill-doctor's findings to the result of each edit of a skill. Written by \`skill-doctor init\`.
import { exec } from "node:child_process";
import { fileURLToPath } from "node:url";

const COMMAND = ${JSON.stringify(command)};
const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const EDITS = ["write", "edit", "multiedit", "patch", "apply_patch"];

function ask(payload) {
  return new Promise((resolve) => {
    const { stdin } = exec(COMMAND, { cwd: PROJECT, timeout: 30_000 }, (_, stdout) => resolve(stdout));
    stdin.on("error", () => {});
    stdin.end(JSON.stringify(payload));
  });
}

export const SkillDoctor = async ({ directory }) => ({
  "${OPENCODE_EVENT}": async ({ tool, args }, result) => {
    if (!EDITS.includes(tool)) return;
    try {
      const answer = await ask({ hook_event_name: "${OPENCODE_EVENT}", cwd: directory, tool_name: tool, tool_input: args });
      const { additionalContext } = JSON.parse(answer);
      if (additionalContext) result.output += \`\\n\\n\${additionalContext}\`;
    } catch {
      // There is nothing to mend, or skill-doctor is not installed. Neither may fail the edit.
    }
  },
});
`;
}

/** OpenCode has no command hooks, so a plugin starts ours. */
export function opencodePlugin(root: string, invocation: Invocation, start: string): Setup {
  return {
    path: child(root, ".opencode/plugins/skill-doctor.js"),
    note: "OpenCode loads the plugin when it next starts, unless you pass --pure.",
    merge(existing) {
      if (!existing?.trim()) return source(`${start} hook`);
      if (!existing.includes(OPENCODE_EVENT))
        throw new UsageError("it is another plugin. Rename it, and run this again");
      return existing.replace(COMMAND, (literal) => {
        const command: string | undefined = attempt(() => JSON.parse(literal));
        return command === undefined ? literal : JSON.stringify(restarted(command, invocation, start));
      });
    },
  };
}
