import { Uri, window, workspace } from "vscode";
import { AGENTS } from "./agents.ts";
import { runForNotice } from "./notice.ts";
import type { Server } from "./server.ts";
import { runInTerminal } from "./terminal.ts";

interface Choice {
  label: string;
  description: string;
  flags?: string[];
}

const SLOTS: Choice = { label: "Slots for me to fill", description: "starts no agent", flags: [] };

const AGENT_CHOICES: Choice[] = [
  ...Object.entries(AGENTS).map(([id, label]) => ({ label, description: id, flags: ["--agent", id] })),
  { label: "Another command…", description: "reads a prompt, prints an answer" },
];

/** Asked each time, and never a setting: a workspace must not choose what is run. */
async function askForAgent(title: string, choices: Choice[]): Promise<string[] | undefined> {
  const choice = await window.showQuickPick(choices, { title, ignoreFocusOut: true });
  if (!choice || choice.flags) return choice?.flags;
  const prompt = "A shell command that reads a prompt on its input, and prints the answer. Give files by full path.";
  const command = await window.showInputBox({ title, prompt, ignoreFocusOut: true });
  return command?.trim() ? [`--agent-command=${command}`] : undefined;
}

async function evals(server: Server, verb: string, title: string, choices: Choice[]): Promise<void> {
  const document = window.activeTextEditor?.document;
  const dir = document && (await server.summaryOf(document))?.dir;
  if (!document || !dir) {
    const advice = server.copy.isProjects ? " If this is one, update the project's skill-doctor." : "";
    return void window.showInformationMessage(`skill-doctor: Open a file of a skill first.${advice}`);
  }
  const flags = await askForAgent(title, choices);
  if (!flags) return;
  // The command reads the disk.
  for (const open of workspace.textDocuments) {
    if (open.isDirty && (await server.summaryOf(open))?.dir === dir && !(await open.save())) return;
  }
  const cwd = workspace.getWorkspaceFolder(Uri.file(dir))?.uri.fsPath ?? dir;
  const words = ["evals", verb, ...flags, "--", dir];
  if (workspace.isTrusted) runInTerminal(`skill-doctor evals ${verb}`, server.copy, words, cwd);
  else runForNotice(server.copy, words, cwd);
}

export function draftEvals(server: Server): Promise<void> {
  return evals(server, "init", "Who writes the cases?", [SLOTS, ...(workspace.isTrusted ? AGENT_CHOICES : [])]);
}

export async function runEvals(server: Server): Promise<void> {
  if (workspace.isTrusted) return evals(server, "run", "Which agent runs the evals?", AGENT_CHOICES);
  void window.showWarningMessage("skill-doctor: Evals run the workspace's code, so trust the workspace first.");
}
