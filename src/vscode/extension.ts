import { commands, type ExtensionContext, type TextDocument, TextDocumentSaveReason, workspace } from "vscode";
import { diskTree } from "../skill/disk-tree.ts";
import { owningSkillDir } from "../skill/entry-file.ts";
import { absolute } from "../skill/paths.ts";
import { draftEvals, runEvals } from "./evals.ts";
import { InTabs } from "./in-tabs.ts";
import { Server } from "./server.ts";
import { showStatus } from "./status.ts";

let running: Server | undefined;

function isOfSkill({ uri }: TextDocument): boolean {
  return uri.scheme === "file" && owningSkillDir(diskTree, absolute(uri.fsPath)) !== undefined;
}

export function activate({ extensionPath, subscriptions }: ExtensionContext): void {
  const inTabs = new InTabs();
  const server = new Server(extensionPath, inTabs);
  running = server;
  // Any Markdown file wakes the extension, but a project without skills pays for no server.
  const startFor = (document: TextDocument): void => {
    if (!server.isWanted && isOfSkill(document)) server.restart();
  };
  const renew = (): void => {
    if (server.isWanted) server.restart();
  };

  subscriptions.push(
    inTabs,
    ...showStatus(server),
    commands.registerCommand("skillDoctor.draftEvals", () => draftEvals(server)),
    commands.registerCommand("skillDoctor.runEvals", () => runEvals(server)),
    commands.registerCommand("skillDoctor.restart", () => server.restart()),
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidSaveTextDocument(startFor),
    workspace.onDidGrantWorkspaceTrust(renew),
    workspace.onDidChangeWorkspaceFolders(renew),
    workspace.onDidChangeConfiguration((change) => {
      if (["allowPlugins", "useProjectCopy"].some((key) => change.affectsConfiguration(`skillDoctor.${key}`))) renew();
    }),
    workspace.onWillSaveTextDocument((event) => {
      const { document, reason } = event;
      const isOn = workspace.getConfiguration("skillDoctor", document).get("fixOnSave") === true;
      // After a delay the author is still typing.
      if (isOn && reason !== TextDocumentSaveReason.AfterDelay) event.waitUntil(server.safeFixes(document));
    }),
  );

  workspace.textDocuments.forEach(startFor);
  // A skill's evals may lie outside its folder.
  void workspace.findFiles("**/SKILL.md", "**/node_modules/**", 1).then((found) => {
    if (found.length > 0 && !server.isWanted) server.restart();
  });
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
