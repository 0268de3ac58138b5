import { excerpt } from "../../base/text/wording.ts";
import { basename, child, dirname, relative } from "../../skill/paths.ts";
import { type Manifest, pluginManifestsIn } from "../../skill/plugins/manifests.ts";
import { commandsOf } from "../../skill/plugins/parts.ts";
import { type DeclaredPath, declaredPaths, pluginWith } from "../../skill/plugins/plugin.ts";
import {
  claudeSkillFolders,
  claudeSkills,
  isSkillFolder,
  skillsBelow,
  strayFolders,
} from "../../skill/plugins/skills.ts";
import { type HostSettings, recordAt, settingIn } from "./host.ts";
import type { Cause, Layer, Machine, Root } from "./machine.ts";
import { type Install, installsIn, partsOfId } from "./settings/claude-installs.ts";
import { type Opened, withRefusals } from "./settings/claude-refusals.ts";

type Contents = Required<Pick<HostSettings, "roots" | "commands" | "deadPaths" | "notes">>;

const DEAD: Partial<Record<DeclaredPath["found"], [what: string, remedy: string]>> = {
  absent: ["does not exist", "Correct or remove"],
  file: ["is a file, not a folder", "Name the skill's folder in place of"],
  outside: ["lies outside the plugin", "Move the skill into the plugin, and correct"],
};

function manifestIn(machine: Machine, folder: string): Manifest | undefined {
  return pluginManifestsIn(machine.repoAround(folder), folder).find(({ host }) => host === "claude-code");
}

/** A folder with a manifest, in a skills folder, is a plugin that needs no installing. */
function inSkillsFolders(machine: Machine): Install[] {
  return machine.rootsOf("claude-code").flatMap(({ path: folder, scope }) =>
    machine.foldersIn(folder).flatMap((path) => {
      const manifest = manifestIn(machine, path);
      const id = `${manifest?.data.scalar("name")?.text ?? basename(path)}@skills-dir`;
      return manifest ? { id, path, scope, startsOn: true } : [];
    }),
  );
}

function whyOff(layers: readonly Layer[], { id, startsOn, entry }: Install, manifest?: Manifest): Cause | undefined {
  const set = settingIn(layers, "enabledPlugins", id);
  if (set) {
    const fix = `Set ${id} to true under \`enabledPlugins\` in ${set.file}.`;
    return set.value === false ? { reason: `\`enabledPlugins\` turns the plugin ${id} off`, fix } : undefined;
  }
  const fix = `Run \`claude plugin enable ${id}\`.`;
  const byDefault = entry?.data.get("defaultEnabled") ?? manifest?.data.get("defaultEnabled");
  if (byDefault?.value === false) return { reason: `the plugin ${id} is off until it is turned on`, fix };
  return startsOn ? undefined : { reason: `no \`enabledPlugins\` setting turns the plugin ${id} on`, fix };
}

function open(machine: Machine, layers: readonly Layer[], install: Install): Opened {
  const { id, path, entry } = install;
  const manifest = manifestIn(machine, path);
  const whole = pluginWith(machine.repoAround(path), path, entry ? [entry] : []);
  return {
    ...install,
    // Another host's manifest means nothing to it.
    plugin: { ...whole, manifests: manifest ? [manifest] : [] },
    prefix: manifest?.data.scalar("name")?.text ?? partsOfId(id)[0],
    off: install.away ?? whyOff(layers, install, manifest),
  };
}

/** The skills that the plugin holds and does not load, less those that its marketplace gives to another plugin. */
function leftOutOf({ plugin, entry, path: top }: Opened): string[] {
  const loaded = claudeSkills(plugin, entry);
  const beside = loaded.filter((dir) => dir !== top).map(dirname);
  const folders = new Set([
    child(top, "skills"),
    child(top, ".claude-plugin/skills"),
    ...strayFolders(plugin),
    ...beside,
  ]);
  const others = (entry?.marketplace.data.all("plugins") ?? []).flatMap((one) => [
    ...one.all("skills"),
    ...one.all("source"),
  ]);
  const given = new Set(
    [...loaded, ...others.map(({ text }) => text.replace(/\/$/, ""))].map((path) => basename(path)),
  );
  return [...folders]
    .filter((folder) => !given.has(basename(folder)) && !isSkillFolder(plugin.repo, folder))
    .flatMap((folder) => skillsBelow(plugin.repo, folder))
    .filter((dir) => !given.has(basename(dir)));
}

function rootsOf(machine: Machine, opened: Opened): Root[] {
  const { plugin, entry, id, prefix, off, refused, path: top } = opened;
  const rootAt = (path: string): Root => ({
    path,
    scope: "plugin",
    plugin: prefix,
    isSkill: isSkillFolder(plugin.repo, path),
    off,
    refused,
  });
  const folders = claudeSkillFolders(plugin, entry);
  const unreadAt = (path: string): Root => ({
    ...rootAt(path),
    unread: {
      reason: `the plugin ${id} does not list it under \`skills\``,
      fix: `Add "./${relative(top, path)}" to \`skills\` in the manifest or the marketplace entry of ${id}, then update the plugin.`,
    },
  });
  const roots = [...folders.map(rootAt), ...leftOutOf(opened).map(unreadAt)];
  if (folders.includes(top) || !isSkillFolder(plugin.repo, top)) return roots;
  const leftOut = {
    reason: "a SKILL.md at the root of a plugin that has other skills is not read",
    fix: `Add "./" to \`skills\` in the manifest of ${machine.show(top)}.`,
  };
  return [...roots, { ...rootAt(top), off: off ?? leftOut }];
}

function deadPathsOf(machine: Machine, { plugin, prefix }: Opened): Contents["deadPaths"] {
  return declaredPaths(plugin).flatMap(({ key, found, at, path: given }) => {
    const [what, remedy] = (key === "skills" && DEAD[found]) || [];
    if (!what) return [];
    const [file, typed] = [machine.show(at.file.path), `\`${excerpt(at.text, 100)}\``];
    const path = given.replace(/\/SKILL\.md$/, "");
    const reason = `\`skills\` in ${basename(file)} lists ${typed}, which ${what}`;
    return { path, name: `${prefix}:${basename(path)}`, reason, fix: `${remedy} ${typed} in ${file}.` };
  });
}

/** What Claude Code's plugins add. `folder` is where it keeps them. */
export function claudePlugins(machine: Machine, folder: string, layers: readonly Layer[]): Contents {
  const named = layers.flatMap(({ values }) => Object.keys(recordAt(values.enabledPlugins)));
  const installs = [...installsIn(machine, folder, named), ...inSkillsFolders(machine)];
  for (const id of new Set(named)) {
    const isOwn = ["builtin", "inline"].includes(partsOfId(id)[1]);
    if (isOwn || settingIn(layers, "enabledPlugins", id)?.value !== true || installs.some((one) => one.id === id))
      continue;
    machine.notices.add(
      `\`enabledPlugins\` turns on ${excerpt(id)}, and no copy of it was found. Run \`claude plugin install\` for it.`,
    );
  }
  const opened = withRefusals(
    machine,
    installs.map((install) => open(machine, layers, install)),
  );
  const loaded = opened.filter(({ off, refused }) => !off && !refused);
  const needsTrust = loaded.some(({ scope }) => scope === "project");
  return {
    roots: opened.flatMap((one) => rootsOf(machine, one)),
    commands: loaded.flatMap(({ plugin, prefix }) =>
      commandsOf(plugin).map(({ name, path }) => ({ name: `${prefix}:${name}`, file: path, scope: "plugin" })),
    ),
    deadPaths: loaded.flatMap((one) => deadPathsOf(machine, one)),
    notes: needsTrust ? ["A plugin in the project's skills folder loads only once you trust the folder."] : [],
  };
}
