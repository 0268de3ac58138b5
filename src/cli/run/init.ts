import { UsageError } from "../../base/errors.ts";
import { printable } from "../../base/text/printable.ts";
import { didYouMean, listOf } from "../../base/text/wording.ts";
import { findConfig } from "../../engine/config/load.ts";
import { AGENT_HOOKS } from "../../features/init/agent-hooks.ts";
import { gitHookSetup } from "../../features/init/git-hook.ts";
import { findInvocation, type Place } from "../../features/init/invocation.ts";
import { applySetup, type Setup } from "../../features/init/setup.ts";
import { configSetup, vscodeSetup } from "../../features/init/setups.ts";
import { secretFor, workflowSetup } from "../../features/init/workflow.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { gitRootOf } from "../../skill/git/root.ts";
import { absolute, dirname, isInside, relative } from "../../skill/paths.ts";
import { whyUnreadable } from "../../skill/text-file.ts";
import type { InitFlags } from "../commands/init.ts";
import { print, tell } from "../terminal.ts";

function agentSetups(list: string | undefined, place: Place): Setup[] {
  const known = Object.keys(AGENT_HOOKS);
  return [...new Set(list?.split(",").map((host) => host.trim()))].map((host) => {
    const setup = known.includes(host) ? AGENT_HOOKS[host] : undefined;
    if (!setup) throw new UsageError(`--agent-hook takes ${listOf(known, "or")}.${didYouMean(host, known)}`);
    return setup(place);
  });
}

function chosenSetups(place: Place, flags: InitFlags): Setup[] {
  const { root, top = root, invocation } = place;
  if (flags.action !== undefined && !/^[\w.-]+\/[\w./-]+@[\w./-]+$/.test(flags.action)) {
    throw new UsageError("--action takes OWNER/REPO@REF.");
  }
  if (flags.agent !== undefined && !flags.workflow && !flags.action) throw new UsageError("--agent needs --workflow.");
  // A second config below the first would hide it.
  const found = findConfig(diskTree, root);
  const config = configSetup(found !== undefined && isInside(top, found) ? dirname(found) : root);
  return [
    config,
    ...(flags.vscode ? [vscodeSetup(root, invocation)] : []),
    ...agentSetups(flags.agentHook, place),
    ...(flags.gitHook ? [gitHookSetup(place)] : []),
    ...(flags.workflow || flags.action ? [workflowSetup(place, config.path, flags)] : []),
  ];
}

export async function run(flags: InitFlags): Promise<number> {
  const root = absolute(".");
  const top = gitRootOf(diskTree, root);
  const invocation = findInvocation(root, top ?? root, flags.command);
  const setups = chosenSetups({ root, top, invocation }, flags);
  let failed = false;
  for (const setup of setups) {
    try {
      print(`${printable(`${applySetup(setup, top ?? root)} ${relative(root, setup.path)}`)}\n`);
      if (setup.note) tell(setup.note);
    } catch (error) {
      failed = true;
      tell(`error: ${relative(root, setup.path)} was left as it is: ${whyUnreadable(error)}.`);
    }
  }
  if (setups.length === 1) tell("To add more: --vscode, --agent-hook HOST, --git-hook, --workflow.");
  const sharesGitHook = setups.some(({ path }) => path.endsWith("/pre-commit") && !path.includes("/.git/"));
  if (invocation.kind === "here" && (flags.vscode || flags.agentHook || sharesGitHook)) {
    tell(
      "These files name skill-doctor by its path on this machine. Before you commit them, install it in the project, or pass --command.",
    );
  }
  if (flags.agent !== undefined) {
    tell(
      `Add the secret ${secretFor(flags.agent)} to the repository. A workflow that was kept has no step for evals: see docs/ci.md.`,
    );
  } else if (flags.workflow || flags.action) {
    tell(
      "The workflow can also run the changed skills' evals against the base, before the gate: delete it, and add --agent NAME.",
    );
  }
  return failed ? 2 : 0;
}
