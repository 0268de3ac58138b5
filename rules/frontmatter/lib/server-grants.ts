import type { Grant } from "../../../src/analysis/permissions/grants.ts";
import { excerpt, fact, type Skill } from "../../../src/kit.ts";
import { serversOf } from "../../../src/skill/plugins/parts.ts";
import { declaredPaths, type Plugin } from "../../../src/skill/plugins/plugin.ts";
import { pluginFor } from "./claude.ts";
import type { Flaw } from "./command-patterns.ts";

const inToolName = (name: string): string => name.replace(/[^\w-]/g, "_");
const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** A plugin may declare other servers to other hosts. */
const claudeServers = fact((plugin: Plugin): string[] => {
  const listed = declaredPaths(plugin).filter(({ host }) => host === "claude-code");
  const isRead = (file: string): boolean =>
    /\/(?:\.mcp\.json|\.claude-plugin\/[^/]+)$/.test(file) || listed.some(({ path }) => path === file);
  return serversOf(plugin)
    .filter(({ kind, data }) => kind === "mcp" && isRead(data.file.path))
    .map(({ name }) => name);
});

/** What the server is really called, if `typed` is a wrong name for one of the plugin's own. */
function scopedName(plugin: Plugin, typed: string): string | undefined {
  const scoped = (server: string, name = plugin.name): string => inToolName(`plugin_${name}_${server}`);
  const servers = claudeServers(plugin);
  if (servers.some((server) => plugin.names.some((name) => typed === scoped(server, name)))) return undefined;
  const meant = servers.find(
    (server) =>
      inToolName(typed) === inToolName(server) ||
      [scoped(server), `plugin${server}`, plugin.name + server].some((near) => letters(near) === letters(typed)),
  );
  return meant && scoped(meant);
}

/** What keeps a grant that starts with `mcp__` from matching. Listing both spellings of a server is sound. */
export function serverFlaw(skill: Skill, { tool }: Grant, all: readonly Grant[]): Flaw | undefined {
  const [, server = "", ...rest] = tool.split("__");
  if (server.includes("*")) {
    return {
      kind: "any server",
      why: "a `*` can stand for a server's tools, but not for its name",
      help: "Name each server, as in `mcp__SERVER__*`.",
    };
  }
  const plugin = pluginFor(skill, "claude-code");
  const scoped = plugin && scopedName(plugin, server);
  if (!scoped) return undefined;
  const meant = ["mcp", scoped, ...rest].join("__");
  const isWhole = rest.join("") === "" || rest.join("") === "*";
  const isAlsoListed = all.some(
    ({ tool: other }) =>
      other === meant ||
      other === `mcp__${scoped}` ||
      (other.startsWith(`mcp__${scoped}__`) &&
        (isWhole || (other.endsWith("*") && meant.startsWith(other.slice(0, -1))))),
  );
  if (isAlsoListed) return undefined;
  return {
    kind: "plugin server",
    why: `the tools of the plugin's own server start with \`mcp__${excerpt(scoped, 80)}__\``,
    help: "Use that name, or list both if the server is also set up outside the plugin.",
    meant,
  };
}
