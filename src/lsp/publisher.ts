import type { Connection, Diagnostic } from "vscode-languageserver";
import { groupBy } from "../base/text/collections.ts";
import type { Finding } from "../engine/report.ts";
import { absolute, child } from "../skill/paths.ts";
import type { Buffers } from "./buffers.ts";
import { type Buffered, toDiagnostic } from "./convert.ts";
import { placedFaults } from "./faults.ts";
import type { Folder } from "./folder.ts";

/** An editor cannot show a diagnostic on a folder, so that one goes on the skill's entry file. */
function onAFile({ project }: Folder, finding: Finding): Finding {
  if (finding.endColumn > 1 || project.tree.stat(absolute(project.cwd, finding.file))?.kind !== "folder")
    return finding;
  const entry = project.show(child(absolute(project.cwd, finding.skill), "SKILL.md"));
  return { ...finding, file: entry, message: `${finding.file}: ${finding.message}` };
}

/** Sends each file's diagnostics when they or its text have changed, and clears those that are gone. */
export class Publisher {
  private sent = new Map<string, string>();

  constructor(
    private readonly connection: Connection,
    private readonly buffers: Buffers,
  ) {}

  publish(folders: Iterable<Folder>, versionOf: (uri: string) => number | undefined): void {
    const current = new Map<string, Diagnostic[]>();
    for (const folder of folders) {
      const bufferOf = (file: string): Buffered => this.buffers.getOrBlank(absolute(folder.root, file));
      for (const path of this.buffers.paths) if (folder.ownerOf(path)) current.set(bufferOf(path).uri, []);
      for (const [file, findings] of groupBy(
        folder.allFindings.map((one) => onAFile(folder, one)),
        ({ file }) => file,
      )) {
        const buffer = bufferOf(file);
        current.set(
          buffer.uri,
          findings.map((finding) => toDiagnostic(finding, buffer, bufferOf)),
        );
      }
      for (const { file, diagnostic } of folder.faults.flatMap(placedFaults)) {
        const { uri } = bufferOf(file);
        current.set(uri, [...(current.get(uri) ?? []), diagnostic]);
      }
    }
    for (const uri of this.sent.keys()) {
      if (!current.has(uri)) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    }
    const sent = new Map<string, string>();
    for (const [uri, diagnostics] of current) {
      const params = { uri, version: versionOf(uri), diagnostics };
      sent.set(uri, JSON.stringify(params));
      if (this.sent.get(uri) !== sent.get(uri)) void this.connection.sendDiagnostics(params);
    }
    this.sent = sent;
  }
}
