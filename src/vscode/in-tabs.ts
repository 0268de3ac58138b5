import { type Disposable, TabInputText, TabInputTextDiff, type TextDocument, window } from "vscode";
import type { Middleware } from "vscode-languageclient/node";

function isTheAuthors({ uri, isDirty }: TextDocument): boolean {
  const inTabs = window.tabGroups.all.flatMap(({ tabs }) =>
    tabs.map(({ input }) =>
      input instanceof TabInputTextDiff ? input.modified : input instanceof TabInputText && input.uri,
    ),
  );
  const visible = window.visibleTextEditors.map(({ document }) => document.uri);
  return isDirty || [...inTabs, ...visible].some((other) => String(other) === String(uri));
}

/**
 * Other extensions open files in the background, such as every package.json. The server would check each one's skill,
 * so it hears of a file only once that is shown or changed. The client's `delayOpenNotifications` would tell it with
 * the next request.
 */
export class InTabs implements Disposable {
  private readonly held = new Map<TextDocument, () => Promise<void>>();
  private readonly listeners = [
    window.tabGroups.onDidChangeTabs(() => this.release()),
    window.onDidChangeVisibleTextEditors(() => this.release()),
  ];

  /** For a server that is about to start, and knows of no file. */
  middleware(): Middleware {
    this.held.clear();
    return {
      didOpen: async (document, next) => {
        if (isTheAuthors(document)) await next(document);
        else this.held.set(document, () => next(document));
      },
      // A file that is released is sent with its present text, which has this change in it.
      didChange: async (change, next) => (this.held.has(change.document) ? this.release() : next(change)),
      didClose: async (document, next) => {
        if (!this.held.delete(document)) await next(document);
      },
    };
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private release(): void {
    for (const [document, open] of this.held) {
      if (!isTheAuthors(document)) continue;
      this.held.delete(document);
      // The client logs it if the server has stopped.
      open().catch(() => {});
    }
  }
}
