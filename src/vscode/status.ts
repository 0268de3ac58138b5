import { commands, type Disposable, StatusBarAlignment, window } from "vscode";
import { formatCount, plural } from "../base/text/wording.ts";
import type { Summary } from "../lsp/protocol.ts";
import type { Server } from "./server.ts";

const MENU = "skillDoctor.menu";

function details({ tokens, testability, evals }: Summary, server: Server): string {
  return [
    `Description: ${plural(tokens.description, "token")}, paid on every model call`,
    `Body: ${plural(tokens.body, "token")}, paid on every use`,
    `Testability: ${testability.score} of 6, ${testability.level}`,
    `Evals: ${evals.status === "usable" ? plural(evals.cases, "case") : evals.status}`,
    `Checked by the ${server.copy.isProjects ? "project's" : "extension's"} skill-doctor`,
  ].join("\n");
}

/** The token cost and testability of the skill that is being edited. A click lists the commands. */
export function showStatus(server: Server): Disposable[] {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right, 101);
  item.name = "skill-doctor";
  item.command = MENU;
  let latest = 0;
  const update = async (): Promise<void> => {
    const turn = ++latest;
    const document = window.activeTextEditor?.document;
    const summary = document && (await server.summaryOf(document));
    if (turn !== latest) return;
    if (!summary) return item.hide();
    const { tokens, testability } = summary;
    item.text = `$(pulse) ${formatCount(tokens.description)} + ${formatCount(tokens.body)} tokens · testability ${testability.score}/6`;
    item.tooltip = details(summary, server);
    item.show();
  };
  return [
    item,
    server.onDidCheck(update),
    window.onDidChangeActiveTextEditor(update),
    commands.registerCommand(MENU, () => commands.executeCommand("workbench.action.quickOpen", ">skill-doctor: ")),
  ];
}
