import { builtInClash } from "../../../src/analysis/hosts/built-ins.ts";
import { looseBoolean } from "../../../src/analysis/hosts/fields.ts";
import { fact, keyedFact } from "../../../src/base/fact.ts";
import { wordSet } from "../../../src/base/text/collections.ts";
import type { TextFile } from "../../../src/kit.ts";
import { frontmatterOf } from "../../../src/skill/facts/frontmatter.ts";
import { gist } from "../../../src/skill/gist.ts";
import { ancestors, basename, child, dirname, isInside } from "../../../src/skill/paths.ts";
import { type Plugin, pluginAt } from "../../../src/skill/plugins/plugin.ts";
import { isSkillFolder } from "../../../src/skill/plugins/skills.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import { TARGET_IDS } from "../../../src/skill/targets.ts";
import { isHandedWork, isMeant, isOrderToInvoke, mayComeFromElsewhere, speaksOfOutside } from "./hand-off-wording.ts";
import { namesInPlugin, namesInRepo } from "./known-names.ts";
import { nearName } from "./near-name.ts";
import { mentionsOfName, prefixedMentions, type SkillMention, statedMentions } from "./skill-mentions.ts";

/** Where a file that names others stands. */
export interface Caller {
  readonly repo: Repo;
  readonly plugin: Plugin | undefined;
  /** The folder of the skills that are loaded with it. */
  readonly siblings: string;
  /** Its own folder, if it is a skill's file. */
  readonly dir?: string;
}

export type Break =
  | { readonly kind: "absent"; readonly plugin: string | undefined; readonly meant: string | undefined }
  /** It may be one that users install apart. */
  | { readonly kind: "unknown" }
  | { readonly kind: "manual" }
  | { readonly kind: "retired"; readonly successor: string | undefined };

/** So many install these that nobody says where it comes from. */
const COMMON = wordSet(
  "docx pdf pptx xlsx frontend-design artifact-design mcp-builder webapp-testing canvas-design " +
    "brainstorming writing-plans executing-plans systematic-debugging test-driven-development agent-browser " +
    "verification-before-completion subagent-driven-development using-git-worktrees find-skills playwright",
);
/** Files in which a project says what else to install. */
const PAPERS = ["README.md", "CLAUDE.md", "AGENTS.md", "skills-lock.json", ".gitignore", ".claude/settings.json"];

const isWidelyKnown = (name: string): boolean => COMMON.has(name) || TARGET_IDS.some((id) => builtInClash(id, name));

const isManualOnly = gist("manual only", (repo, dir): boolean => {
  const file = repo.open(child(dir, "SKILL.md"));
  const key = "disable-model-invocation";
  return file.text.includes(key) && looseBoolean(frontmatterOf(file).fields.get(key)?.value) === true;
});

const papersIn = keyedFact((repo: Repo, folder: string): string =>
  PAPERS.map((name) => repo.open(child(folder, name)).text).join("\n"),
);

const handOffsIn = gist("hand-offs", (repo, path) => statedMentions(repo.open(path)).map(({ name }) => name));

/** The skills that the repository's own name, and that it lacks. With several, it leans on some other collection. */
const strangersIn = fact((repo: Repo): string[] => {
  const { entries = [], paths } = namesInRepo(repo) ?? {};
  const named = entries.flatMap((path) => handOffsIn(repo, path));
  return [...new Set(named)].filter((name) => !paths?.has(name.slice(name.lastIndexOf(":") + 1)));
});

function isSaidToComeFromElsewhere({ repo, plugin }: Caller, file: TextFile, name: string): boolean {
  if (plugin?.manifests.some(({ data }) => data.all("dependencies").length > 0)) return true;
  if ([repo.root, plugin?.root ?? repo.root].some((folder) => papersIn(repo, folder).includes(name))) return true;
  return mentionsOfName(file, name).some((one) => mayComeFromElsewhere(file, one));
}

/** A repository may hold one plugin twice, and a folder of commands makes a prefix too. */
export function isUnderPrefix(repo: Repo, path: string, prefix: string): boolean {
  const above = [...ancestors(dirname(path))].filter((one) => isInside(repo.root, one));
  const plugin = above.map((one) => pluginAt(repo, one)).find(Boolean);
  return basename(dirname(path)) === prefix || plugin?.names.includes(prefix) === true;
}

function absentFromPlugin(plugin: Plugin, prefix: string, name: string): Break | undefined {
  const known = namesInRepo(plugin.repo);
  const stem = name.slice(name.lastIndexOf(":") + 1);
  if (!known || known.paths.has(`${prefix}:${name}`)) return undefined;
  if (known.paths.get(stem)?.some((path) => isUnderPrefix(plugin.repo, path, prefix))) return undefined;
  const own = [...namesInPlugin(plugin).keys()];
  const meant = own.find((one) => one === `${prefix}-${name}`) ?? nearName(name, own);
  return { kind: "absent", plugin: prefix, meant: meant && `${prefix}:${meant}` };
}

function absentFromRepo(caller: Caller, file: TextFile, { name, form }: SkillMention): Break | undefined {
  if (form === "word" || form === "command" || isWidelyKnown(name) || name !== name.toLowerCase()) return undefined;
  const known = namesInRepo(caller.repo);
  // A skill that stands alone can only mean one from elsewhere.
  const isAlone =
    !caller.plugin && [...(known?.skills ?? [])].every((one) => known?.paths.get(one)?.[0] === caller.dir);
  if (!known || isAlone || known.paths.has(name) || isSaidToComeFromElsewhere(caller, file, name)) return undefined;
  // Having given a skill's whole name, a file may go on with the end of it.
  if ([...known.skills].some((one) => one.endsWith(`-${name}`) && file.text.includes(one))) return undefined;
  const meant = nearName(name, known.skills);
  const isClosed = (): boolean => !speaksOfOutside(file) && strangersIn(caller.repo).every((one) => one === name);
  const isSure = meant !== undefined || form === "preload" || isClosed();
  return isSure ? { kind: "absent", plugin: undefined, meant } : { kind: "unknown" };
}

/** What is wrong with a hand-off, if anything is sure to be. */
export function breakOf(caller: Caller, file: TextFile, mention: SkillMention): Break | undefined {
  const { repo, plugin, siblings } = caller;
  const prefix = plugin?.names.find((one) => mention.name.startsWith(`${one}:`));
  const name = prefix === undefined ? mention.name : mention.name.slice(prefix.length + 1);
  if (prefix === undefined && name.includes(":")) return undefined;
  const beside = isSkillFolder(repo, child(siblings, name)) ? child(siblings, name) : undefined;
  const dir = beside ?? (plugin && namesInPlugin(plugin).get(name));
  if (dir !== undefined) {
    const isRefused = dir !== caller.dir && isManualOnly(repo, dir) && isOrderToInvoke(file, mention);
    // A command of the same name may be what is meant.
    const hasTwin = plugin !== undefined && namesInPlugin(plugin).has(name) && !namesInPlugin(plugin).get(name);
    return isRefused && !hasTwin && isMeant(file, mention) ? { kind: "manual" } : undefined;
  }
  if ((plugin && namesInPlugin(plugin).has(name)) || !isHandedWork(file, mention) || !isMeant(file, mention))
    return undefined;
  return plugin && prefix !== undefined
    ? absentFromPlugin(plugin, prefix, name)
    : absentFromRepo(caller, file, mention);
}

const FEWEST_STRANGERS = 3;

const namesAfterPrefix = keyedFact((files: readonly TextFile[], prefixes: string): ReadonlySet<string> => {
  const mentions = files.flatMap((file) => prefixes.split("\n").flatMap((prefix) => prefixedMentions(file, prefix)));
  return new Set(mentions.map(({ name }) => name.slice(name.indexOf(":") + 1)));
});

/**
 * Whether these files use the plugin's prefix mostly for names that it lacks. They may then speak of another plugin of
 * that name, such as the one that this wraps.
 */
export function mayMeanNamesake(plugin: Plugin, files: readonly TextFile[]): boolean {
  const names = [...namesAfterPrefix(files, plugin.names.join("\n"))];
  const absent = names.filter((name) => !namesInPlugin(plugin).has(name)).length;
  return absent >= FEWEST_STRANGERS && absent > names.length / 2;
}
