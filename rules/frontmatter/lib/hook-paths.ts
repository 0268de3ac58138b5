import { projectOf } from "../../../src/analysis/permissions/project.ts";
import { assignedIn, simpleCommands, withoutAssignments } from "../../../src/analysis/permissions/shell.ts";
import { excerpt, type Skill } from "../../../src/kit.ts";
import { isScript } from "../../../src/skill/file-kinds.ts";
import { absolute, ancestors, basename, dirname, isInside, relative } from "../../../src/skill/paths.ts";
import type { Hook } from "../../../src/skill/plugins/hooks.ts";
import { pluginOf } from "../../../src/skill/plugins/plugin.ts";

/** Why a hook's command fails before its script starts. */
export interface HookFault {
  readonly kind: "unset" | "data" | "relative" | "absent";
  /** The variable or the path, as typed. */
  readonly typed: string;
  /** Follows `typed` in a message. */
  readonly why: string;
  /** The file that was most likely meant, or the folder for a variable. */
  readonly meant?: string | undefined;
}

/** The real variable, which only the body and `allowed-tools` get, and the names that authors guess. */
const SKILL_FOLDER =
  /\$(?:\{((?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH))\}|((?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH))\b)|\{baseDir\}/;
const FROM_ROOT = /^\$\{?CLAUDE_PLUGIN_ROOT\}?\/([\w./@ -]+)$/;
/** The ways to name the folder that a hook starts in. The skill's own variable is never set, so its default is taken. */
const HERE = String.raw`\$\{?(?:CLAUDE_PROJECT_DIR|PWD)\}?|\$\(pwd\)|\$\{CLAUDE_(?:PROJECT|SKILL)_DIR:-(?:\.|\$PWD)\}`;
const IS_HERE = new RegExp(`^(?:${HERE}|\\.)/?$`);
const FROM_PROJECT = new RegExp(String.raw`^(?:(?:${HERE})/)?([\w.][\w./@ -]*)$`);
/** What a build or an install makes need not be in the repository. */
const MADE_LATER = /(?:^|\/)(?:dist|build|out|target|node_modules|\.?venv|vendor)\//;

const isFile = ({ repo }: Skill, path: string): boolean => repo.stat(path)?.kind === "file";

/** Each place where the command looks for a file of this name. */
function placesTried(line: string, path: string): string[] {
  const name = `/${basename(path)}`;
  const places = line.split(/[\s;&|()=]+/).map((word) => word.replace(/["']|^\.\//g, ""));
  return [...new Set(places.filter((word) => word.endsWith(name)))];
}

function unsetVariable(skill: Skill, line: string): HookFault | undefined {
  const found = SKILL_FOLDER.exec(line);
  if (!found || assignedIn(line).has(found[1] ?? found[2] ?? "")) return undefined;
  const path = /^["']?(\/[\w./-]+)/.exec(line.slice(found.index + found[0].length))?.[1];
  // Without a path after it, the variable may be one of several folders that are tried.
  const hasFallback = path
    ? placesTried(line, path).some((place) => !SKILL_FOLDER.test(place))
    : /CLAUDE_PLUGIN_ROOT|\$\{?HOME\b|~\//.test(line);
  if (hasFallback) return undefined;
  return { kind: "unset", typed: found[0], why: "is not set in hooks", meant: skill.dir };
}

/** The folders that `CLAUDE_PLUGIN_ROOT` may stand for, the likeliest first. None where that cannot be seen. */
function rootsOf(skill: Skill): string[] {
  const { dir, repo } = skill;
  const plugin = pluginOf(skill);
  if (plugin) return [plugin.root];
  if (projectOf(skill) !== undefined) return [dir];
  // A plugin needs no manifest, and its root may lie above the folder being checked.
  if (basename(dirname(dir)) === "skills" && !isInside(repo.root, dirname(dirname(dir)))) return [];
  return [...ancestors(dir)].filter((folder) => isInside(repo.root, folder));
}

/** The one bundled file of this name. */
function namesake(skill: Skill, path: string): string | undefined {
  const [only, second] = [...skill.bundle.files.keys()].filter((one) => basename(one) === basename(path));
  return only === undefined || second !== undefined ? undefined : skill.pathOf(only);
}

function absentFromRoot(skill: Skill, typed: string, path: string): HookFault | undefined {
  const roots = rootsOf(skill);
  const places = roots.map((root) => absolute(root, path));
  const isKnown = (place: string): boolean => isInside(skill.repo.root, place) && skill.repo.stat(place) === undefined;
  if (places.length === 0 || !isKnown(places[0] as string) || places.some((one) => skill.repo.stat(one)))
    return undefined;
  const meant = namesake(skill, path);
  if (!meant && MADE_LATER.test(path)) return undefined;
  const plugin = pluginOf(skill);
  if (!plugin && projectOf(skill) === undefined && path.startsWith(`skills/${skill.folder}/`) && meant)
    return undefined;
  const where = plugin
    ? `the plugin \`${excerpt(plugin.name)}\``
    : "the skill's folder, which is the root outside a plugin";
  return { kind: "absent", typed, why: `is not in ${where}`, meant };
}

function notInProject(skill: Skill, typed: string, path: string): HookFault | undefined {
  const project = projectOf(skill);
  if (project !== undefined) {
    const projects = [project, skill.repo.root];
    if (!isInside(skill.repo.root, project) && !isFile(skill, absolute(skill.dir, path))) return undefined;
    if (projects.some((one) => one !== skill.dir && skill.repo.stat(absolute(one, path)))) return undefined;
  }
  const plugin = pluginOf(skill);
  // A file at the top of a plugin's repository, such as `gradlew`, is not one that it ships for hooks.
  const homes =
    plugin && /^(?:\.\/)?(?:hooks|scripts|bin|skills)\//.test(path) ? [skill.dir, plugin.root] : [skill.dir];
  const meant = homes.map((home) => absolute(home, path)).find((one) => isFile(skill, one));
  if (meant) return { kind: "relative", typed, why: "is looked for in the user's project, where hooks run", meant };
  if (project === undefined || !/^(?:\.\/)?\.claude\//.test(path) || MADE_LATER.test(path)) return undefined;
  return { kind: "absent", typed, why: "is not in the project", meant: namesake(skill, path) };
}

/** The words of each command, with those of a line that is handed to `sh -c` in its place. */
function commandsOf({ action, data }: Hook): string[][] {
  const read = (line: string): string[][] =>
    (simpleCommands(line) ?? []).map(({ words }) => withoutAssignments(words).map(({ text }) => text));
  const commands = data.get("args") ? [[action.text, ...data.texts("args")]] : read(action.text);
  return commands.flatMap((words) => {
    const [program = "", flags = "", line = ""] = words;
    return /^(?:ba|z)?sh$/.test(basename(program)) && /^-[a-z]*c$/.test(flags) ? read(line) : [words];
  });
}

/** The words that name a program or a script, and whether a `cd` may have moved before each. */
function scriptsIn(hook: Hook): { word: string; moved: boolean }[] {
  let moved = false;
  return commandsOf(hook).flatMap(([program = "", ...args]) => {
    moved ||= /^(?:cd|pushd)$/.test(program) && !IS_HERE.test(args[0] ?? "");
    moved ||= args.some((arg) => /^(?:-C|--(?:directory|cwd|prefix))\b/.test(arg));
    if (/^(?:echo|printf|test|\[|for|touch|rm|grep)$/.test(program)) return [];
    const isRead = (arg: string, at: number): boolean =>
      isScript(arg) || (at === 0 && /^(?:(?:ba|z)?sh|cat|source)$/.test(program) && arg.includes("/"));
    return [...(program.includes("/") ? [program] : []), ...args.filter(isRead)].map((word) => ({ word, moved }));
  });
}

export function hookFault(skill: Skill, hook: Hook): HookFault | undefined {
  const line = [hook.action.text, ...hook.data.texts("args")].join(" ");
  const data = /\$\{CLAUDE_PLUGIN_DATA\}/.exec(line)?.[0];
  if (data) return { kind: "data", typed: data, why: "is refused in a skill's hooks" };
  const unset = unsetVariable(skill, line);
  if (unset) return unset;
  for (const { word, moved } of scriptsIn(hook)) {
    const fromRoot = FROM_ROOT.exec(word)?.[1];
    const fromProject = moved && !/^\$\{?CLAUDE_PROJECT_DIR/.test(word) ? undefined : FROM_PROJECT.exec(word)?.[1];
    const fault = fromRoot
      ? absentFromRoot(skill, word, fromRoot)
      : fromProject && notInProject(skill, word, fromProject);
    if (fault && placesTried(line, word).length <= 1) return fault;
  }
  return undefined;
}

/** How a hook can name this file or folder. Outside a plugin, `CLAUDE_PLUGIN_ROOT` is the skill's folder. */
export function hookPathTo(skill: Skill, path: string): string {
  const below = relative(pluginOf(skill)?.root ?? skill.dir, path);
  return `\${CLAUDE_PLUGIN_ROOT}${below === "" || below === "." ? "" : `/${below}`}`;
}
