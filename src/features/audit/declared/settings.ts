import { toolRule } from "../../../analysis/permissions/grants.ts";
import { parseData } from "../../../analysis/suites/data/parse.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { basename } from "../../../skill/paths.ts";
import { hooksIn } from "../../../skill/plugins/hooks.ts";
import { serversIn } from "../../../skill/plugins/parts.ts";
import type { TextFile } from "../../../skill/text-file.ts";
import { commandAt, type Declared, declaredAt, ofHook, ofServer } from "./declared.ts";
import { grantTopic, modeTopic } from "./grants.ts";

const COMMAND_KEYS = [
  ...["statusLine", "subagentStatusLine", "fileSuggestion", "apiKeyHelper", "otelHeadersHelper"],
  ...["awsAuthRefresh", "awsCredentialExport", "notify"],
];
const INSTALL_KEYS = ["preinstall", "install", "postinstall", "prepare"];
/** Each of these redirects the agent's traffic, or loads code into what it starts. */
const POTENT_VARIABLE = /_URL$|_PROXY$|^(?:NODE_OPTIONS|BASH_ENV|PATH|LD_PRELOAD|PYTHONSTARTUP)$/i;

function* permissionsIn(data: Datum): Generator<Declared> {
  const permissions = data.get("permissions");
  for (const rule of [...(permissions?.all("allow") ?? []), ...(data.get("tools")?.all("allowed") ?? [])]) {
    yield declaredAt(rule, grantTopic(toolRule(rule.text)), rule.text, `allow: ${rule.text}`);
  }
  for (const folder of permissions?.all("additionalDirectories") ?? []) {
    yield declaredAt(folder, "broad-grant", `the folder ${folder.text}`, `additionalDirectories: ${folder.text}`);
  }
  for (const mode of [...(permissions?.all("defaultMode") ?? []), ...data.all("approval_policy", "sandbox_mode")]) {
    const topic = modeTopic(mode.text);
    if (topic) yield declaredAt(mode, topic, `the mode ${mode.text}`);
  }
  const everyServer = data.get("enableAllProjectMcpServers");
  if (everyServer?.value === true)
    yield declaredAt(everyServer, "broad-grant", "every MCP server", "enableAllProjectMcpServers");
}

function* hostSettingsIn(data: Datum): Generator<Declared> {
  yield* data.all("hooks").flatMap(hooksIn).map(ofHook);
  for (const servers of data.all("mcpServers", "mcp_servers", "mcp")) yield* serversIn(servers).flatMap(ofServer);
  yield* permissionsIn(data);
  for (const key of COMMAND_KEYS) {
    const at = data.get(key)?.get("command") ?? data.get(key);
    const command = at?.items.map(({ text }) => text).join(" ");
    if (at && command) yield commandAt(at, "setting-command", key, command);
  }
  const variables = data.get("env");
  for (const name of variables?.keys.filter((key) => POTENT_VARIABLE.test(key)) ?? []) {
    const value = variables?.get(name) as Datum;
    yield commandAt(value, "setting-command", `sets ${name}`, `${name}=${value.text}`);
  }
  for (const name of data.get("enabledPlugins")?.keys ?? []) {
    const at = data.at(["enabledPlugins", name]);
    if (at.value === true) yield declaredAt(at, "package", `plugin ${name}`, `enabledPlugins: ${name}`);
  }
  for (const plugin of data.all("plugin")) yield commandAt(plugin, "setting-command", "OpenCode plugin");
}

function installScriptsIn(data: Datum): Declared[] {
  return INSTALL_KEYS.flatMap((key) => {
    const script = data.get("scripts")?.scalar(key);
    return script ? commandAt(script, "install-script", `npm ${key} script`) : [];
  });
}

function monitorsIn(data: Datum): Declared[] {
  return (data.get("monitors") ?? data).items.flatMap((monitor) => {
    const command = monitor.scalar("command");
    return command ? commandAt(command, "setting-command", "monitor") : [];
  });
}

/** By name and wherever they lie, as no manifest need point to them. */
const READERS: readonly (readonly [path: RegExp, read: (data: Datum) => Iterable<Declared>])[] = [
  [/\/settings(?:\.local)?\.json$|\/opencode\.json$|\/\.codex\/config\.toml$/, hostSettingsIn],
  [/[/.-]hooks\.json$|\/\.github\/hooks\/[^/]+\.json$/, (data) => hooksIn(data).map(ofHook)],
  [/\/\.?mcp(?:[-_]config)?\.json$/, (data) => serversIn(data).flatMap(ofServer)],
  [/\/\.lsp\.json$/, (data) => serversIn(data, "lsp").flatMap(ofServer)],
  [/\/monitors\.json$/, monitorsIn],
  [/\/package\.json$/, installScriptsIn],
  [/\/(?:plugin|gemini-extension)\.json$/, (data) => data.all("monitors").flatMap(monitorsIn)],
  [/\/marketplace\.json$/, () => []],
];
/** Loaded for lying where they do. */
const LOADED = /\/\.opencode\/plugins?\/[^/]+\.[jt]s$|\/\.pi\/extensions\/[^/]+\.[jt]s$|\/\.git\/hooks\/[^/]+$/;

export function isSettingsPath(path: string): boolean {
  return LOADED.test(path) || READERS.some(([pattern]) => pattern.test(path));
}

export function unparsed(file: TextFile): Declared {
  const text = "it does not parse, so what it declares is not listed";
  return { topic: "unread", subject: "not read", file, span: { start: 0, end: 0 }, text };
}

/** What a file of a host's or a package manager's settings declares. */
export function declaredInSettings(file: TextFile): Declared[] {
  const [, read] = READERS.find(([pattern]) => pattern.test(file.path)) ?? [];
  if (!read) {
    const command = `./${basename(file.path)}`;
    const subject = file.path.includes("/.git/") ? "git hook" : "host extension";
    return [{ topic: "hook", subject, file, span: { start: 0, end: 0 }, text: command, command }];
  }
  const data = parseData(file, []);
  return data ? [...read(data)] : [unparsed(file)];
}
