import { fact } from "../../base/fact.ts";
import { child } from "../paths.ts";
import type { Repo } from "../repo.ts";
import type { MarketplaceEntry } from "./marketplace.ts";
import { declarationsOf, declaredPaths, PART_KEYS, type Plugin } from "./plugin.ts";

export function isSkillFolder(repo: Repo, folder: string): boolean {
  return repo.stat(child(folder, "SKILL.md"))?.kind === "file";
}

/** The skills straight below `folder`, links included. */
export function skillsBelow(repo: Repo, folder: string): string[] {
  const inner = repo.list(folder).flatMap(({ name, kind }) => (kind === "file" ? [] : child(folder, name)));
  return inner.filter((one) => isSkillFolder(repo, one));
}

/**
 * The folders that Claude Code 2.1.358 reads when the plugin is installed through `entry`, or on its own. Each is a skill,
 * or holds some one level down. Lists add to `skills/`, but an entry for the marketplace's own root replaces it.
 */
export function claudeSkillFolders(plugin: Plugin, entry?: MarketplaceEntry): string[] {
  const { repo, root } = plugin;
  const listed = declaredPaths(plugin).filter(
    (one) => one.key === "skills" && one.host === "claude-code" && (one.entry === undefined || one.entry === entry),
  );
  const live = listed.filter(({ found }) => found === "folder");
  const usual = child(root, "skills");
  const isReplaced = entry?.root === entry?.marketplace.folder && live.some((one) => one.entry);
  const hasUsual = repo.stat(usual)?.kind === "folder";
  if (!hasUsual && listed.length === 0) return isSkillFolder(repo, root) ? [root] : [];
  return [...new Set([...(hasUsual && !isReplaced ? [usual] : []), ...live.map(({ path }) => path)])];
}

/** The skills that Claude Code loads from those folders. */
export function claudeSkills(plugin: Plugin, entry?: MarketplaceEntry): string[] {
  const { repo } = plugin;
  const found = claudeSkillFolders(plugin, entry).flatMap((folder) =>
    isSkillFolder(repo, folder) ? folder : skillsBelow(repo, folder),
  );
  return [...new Set(found)];
}

const USUAL_PARTS = ["agents", "commands", "hooks", "output-styles", "bin", ".mcp.json", ".lsp.json", "settings.json"];

/** Where a plugin that gives Claude Code no skill is likely to hold those that it was meant to give. */
export const strayFolders = fact((plugin: Plugin): string[] => {
  const { repo, root } = plugin;
  const declares = (key: string): boolean =>
    declarationsOf(plugin).some(({ host, data }) => host === "claude-code" && data.get(key));
  if (declares("skills") || claudeSkills(plugin).length > 0) return [];
  // Skills for work on the repository are kept there too, so it takes a plugin with nothing else to give.
  const isEmpty = !PART_KEYS.some(declares) && !USUAL_PARTS.some((name) => repo.stat(child(root, name)));
  return [root, ...["skill", "Skills", ...(isEmpty ? [".claude/skills"] : [])].map((name) => child(root, name))];
});

/** The ways to install it in Claude Code: through each of these entries, or with `undefined` on its own. */
export const claudeInstalls = fact(({ entries, manifests }: Plugin): (MarketplaceEntry | undefined)[] => {
  const offered = entries.filter(({ marketplace }) => marketplace.host === "claude-code");
  return offered.length > 0 ? offered : manifests.some(({ host }) => host === "claude-code") ? [undefined] : [];
});
