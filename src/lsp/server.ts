import type { ClientCapabilities, InitializeResult, TextDocumentIdentifier, TextEdit } from "vscode-languageserver";
import { loadChunk } from "../base/runtime/chunks.ts";
import { version } from "../base/runtime/package.ts";
import { isRecord } from "../base/text/collections.ts";
import type { ProjectOptions } from "../engine/open.ts";
import { codeActions, FIX_ALL, fixAllEdits } from "./actions.ts";
import { completion } from "./completion.ts";
import { Buffered, pathOf } from "./convert.ts";
import { hover } from "./hover.ts";
import { lifecycle, REFUSED, type Refusal } from "./lifecycle.ts";
import { type InitializationOptions, SUMMARY } from "./protocol.ts";
import { Workspace } from "./workspace.ts";

const INCREMENTAL = 2;

function capabilities(fixOnSave: boolean): InitializeResult {
  const everyFile = { filters: [{ pattern: { glob: "**/*" } }] };
  return {
    serverInfo: { name: "skill-doctor", version },
    capabilities: {
      positionEncoding: "utf-16",
      textDocumentSync: { openClose: true, change: INCREMENTAL, save: true, willSaveWaitUntil: fixOnSave },
      codeActionProvider: { codeActionKinds: ["quickfix", "refactor.extract", FIX_ALL] },
      // Formatting is the only step before a save that some editors have.
      documentFormattingProvider: fixOnSave,
      hoverProvider: true,
      completionProvider: { triggerCharacters: ["/", "(", "`"] },
      workspace: { fileOperations: { didCreate: everyFile, didDelete: everyFile, didRename: everyFile } },
    },
  };
}

function pathsOf(uris: readonly (string | null | undefined)[]): string[] {
  return uris.flatMap((uri) => (uri ? (pathOf(uri) ?? []) : []));
}

/** Serves the protocol on standard input and output until the editor says to exit. It never asks a model. */
export function serve(options: ProjectOptions): void {
  const library = loadChunk<typeof import("./language-server.chunk.ts")>("language-server");
  // The editor has gone, and the library would crash as it tried to tell it so.
  process.stdout.on("error", () => process.exit(1));
  const connection = library.createConnection(process.stdin, process.stdout, { messageStrategy: lifecycle() });
  const documents = new library.TextDocuments(library.TextDocument);
  const workspace = new Workspace(connection, options, (uri) => documents.get(uri)?.version);
  const changedOnDisk = (uris: readonly string[]): void => workspace.changedOnDisk(pathsOf(uris));
  const fixAll = async (uri: string): Promise<TextEdit[]> => (await workspace.ask(pathOf(uri), fixAllEdits)) ?? [];
  let client: ClientCapabilities = {};

  connection.onInitialize(({ capabilities: offered, workspaceFolders, rootUri, initializationOptions }) => {
    client = offered;
    workspace.roots = pathsOf(workspaceFolders?.map(({ uri }) => uri) ?? [rootUri]);
    workspace.watchesDisk = client.workspace?.didChangeWatchedFiles?.dynamicRegistration !== true;
    const asked: InitializationOptions = isRecord(initializationOptions) ? initializationOptions : {};
    workspace.allowsPluginsInRoots = asked.allowPlugins === true;
    return capabilities(asked.fixOnSave === true);
  });
  connection.onInitialized(() => {
    if (workspace.watchesDisk) return;
    const registration = {
      id: "files",
      method: "workspace/didChangeWatchedFiles",
      registerOptions: { watchers: [{ globPattern: "**/*" }] },
    };
    connection.sendRequest("client/registerCapability", { registrations: [registration] }).catch(() => {
      workspace.watchesDisk = true;
    });
  });
  connection.onShutdown(() => workspace.dispose());
  connection.onRequest(REFUSED, ({ code, message }: Refusal) => new library.ResponseError(code, message));

  documents.onDidChangeContent(({ document }) => {
    for (const path of pathsOf([document.uri])) workspace.changed(path, new Buffered(document.uri, document.getText()));
  });
  documents.onDidClose(({ document }) => {
    for (const path of pathsOf([document.uri])) workspace.closed(path);
  });
  documents.onDidSave(({ document }) => changedOnDisk([document.uri]));
  documents.onWillSaveWaitUntil(({ document }) => fixAll(document.uri));
  connection.onDidChangeWatchedFiles(({ changes }) => changedOnDisk(changes.map(({ uri }) => uri)));
  connection.workspace.onDidCreateFiles(({ files }) => changedOnDisk(files.map(({ uri }) => uri)));
  connection.workspace.onDidDeleteFiles(({ files }) => changedOnDisk(files.map(({ uri }) => uri)));
  connection.workspace.onDidRenameFiles(({ files }) =>
    changedOnDisk(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])),
  );

  connection.onDocumentFormatting(({ textDocument }) => fixAll(textDocument.uri));
  connection.onCodeAction(async (params) => {
    const canCreateFiles = client.workspace?.workspaceEdit?.resourceOperations?.includes("create") === true;
    return (
      (await workspace.ask(pathOf(params.textDocument.uri), (target) => codeActions(target, params, canCreateFiles))) ??
      []
    );
  });
  connection.onHover(({ textDocument, position }) =>
    workspace.ask(pathOf(textDocument.uri), (target) => hover(target, position)),
  );
  connection.onCompletion(({ textDocument, position }) =>
    workspace.ask(pathOf(textDocument.uri), (target) => completion(target, position)),
  );
  connection.onRequest(SUMMARY, ({ textDocument }: { textDocument: TextDocumentIdentifier }) =>
    workspace.summaryOf(pathOf(textDocument.uri) ?? ""),
  );

  documents.listen(connection);
  connection.listen();
}
