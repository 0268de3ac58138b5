import { isInside } from "../../../skill/paths.ts";
import { hooksIn } from "../../../skill/plugins/hooks.ts";
import { entriesIn } from "../../../skill/plugins/marketplace.ts";
import { hooksOf, serversIn, serversOf, settingsFilesOf } from "../../../skill/plugins/parts.ts";
import { declaredPaths, type Plugin } from "../../../skill/plugins/plugin.ts";
import type { Scope } from "../scope.ts";
import { type Declared, declaredAt, ofHook, ofServer } from "./declared.ts";
import { declaredInDocument } from "./documents.ts";
import { declaredInSettings, isSettingsPath, unparsed } from "./settings.ts";

function* ofPlugin(plugin: Plugin): Generator<Declared> {
  const runners = [...hooksOf(plugin).map(ofHook), ...serversOf(plugin).flatMap(ofServer)];
  for (const one of runners) yield { ...one, base: plugin.root };
  for (const key of ["hooks", "mcpServers", "lspServers"] as const) {
    for (const { fault, data } of settingsFilesOf(plugin, key)) if (fault) yield unparsed(data.file);
  }
  for (const { at, found } of declaredPaths(plugin)) {
    if (found === "outside") yield declaredAt(at, "link-out", "path out of the plugin");
  }
}

/** A marketplace may offer plugins whose files are not here. */
function* offeredFrom(scope: Scope, folder: string): Generator<Declared> {
  for (const { name, data, root } of entriesIn(scope.repo, folder)) {
    if (root !== undefined && isInside(scope.root, root)) continue;
    const source = data.get("source") ?? data;
    const where = source.text || source.texts("repo", "url", "package").join(" ");
    if (root === undefined && where.startsWith(".")) continue;
    yield declaredAt(source, "unread", "plugin kept elsewhere", `${name} comes from ${where}, and was not audited`);
    yield* data.all("hooks").flatMap(hooksIn).map(ofHook);
    for (const kind of ["mcp", "lsp"] as const) {
      for (const servers of data.all(`${kind}Servers`)) yield* serversIn(servers, kind).flatMap(ofServer);
    }
  }
}

/** Everything that the target tells a host to run or to allow. One thing may come twice. */
export function* declaredIn(scope: Scope): Generator<Declared> {
  for (const plugin of scope.plugins.values()) yield* ofPlugin(plugin);
  for (const folder of scope.folders) yield* offeredFrom(scope, folder);
  for (const path of scope.listing.files) {
    const role = scope.roles.get(path);
    if (!role && !isSettingsPath(path)) continue;
    const file = scope.open(path);
    if (!file.problem) yield* role ? declaredInDocument(file, role) : declaredInSettings(file);
  }
}
