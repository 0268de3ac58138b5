import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { BIN, cleanEnv, tempTree } from "../support/cli.ts";

export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** An editor with the server running on a temporary workspace. With `reportsChanges` false, the server must watch. */
export async function startEditor(
  files,
  { reportsChanges = true, args = [], initializationOptions = {}, env = {}, folder = "." } = {},
) {
  const root = tempTree(files);
  const server = spawn(process.execPath, [BIN, "lsp", "--stdio", ...args], { env: cleanEnv(env) });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });
  const uri = (file) => pathToFileURL(path.join(root, file)).href;
  const published = new Map();
  const documents = new Map();
  const messages = [];
  connection.onNotification("textDocument/publishDiagnostics", (params) => published.set(params.uri, params));
  connection.onNotification("window/showMessage", ({ message }) => messages.push(message));
  connection.onRequest("client/registerCapability", () => null);
  connection.listen();
  const workspace = {
    didChangeWatchedFiles: { dynamicRegistration: reportsChanges },
    workspaceEdit: { resourceOperations: ["create"] },
  };
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: folder && uri(folder),
    capabilities: { workspace },
    initializationOptions,
  });
  await connection.sendNotification("initialized", {});

  const editor = {
    root,
    uri,
    server,
    connection,
    messages,
    diagnostics: (file) => published.get(uri(file))?.diagnostics,
    codes: (file) => editor.diagnostics(file)?.map(({ code }) => code),
    ask: (method, file, params = {}) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uri(file) }, ...params }),
    edited: (file, edits) => TextDocument.applyEdits(documents.get(file), edits),

    /** Opens the file or replaces its text, and waits for that version's diagnostics. */
    async type(file, text = fs.readFileSync(path.join(root, file), "utf8")) {
      const version = (documents.get(file)?.version ?? 0) + 1;
      documents.set(file, TextDocument.create(uri(file), "markdown", version, text));
      const textDocument = { uri: uri(file), version };
      if (version > 1)
        await connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
      else
        await connection.sendNotification("textDocument/didOpen", {
          textDocument: { ...textDocument, languageId: "markdown", text },
        });
      await eventually(() => published.get(uri(file))?.version).toBe(version);
    },

    changedOnDisk: (...changed) =>
      connection.sendNotification("workspace/didChangeWatchedFiles", {
        changes: changed.map((file) => ({ uri: uri(file), type: 2 })),
      }),

    actionsFor(file, code) {
      const { range } = editor.diagnostics(file).find((diagnostic) => diagnostic.code === code);
      return editor.ask("codeAction", file, { range, context: { diagnostics: [] } });
    },
  };
  return editor;
}
