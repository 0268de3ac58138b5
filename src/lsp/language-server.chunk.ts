export { createConnection, ResponseError, TextDocuments } from "vscode-languageserver/node";
export { TextDocument } from "vscode-languageserver-textdocument";
