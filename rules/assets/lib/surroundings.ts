import { fact, type Skill, skillName } from "../../../src/kit.ts";
import { isScript } from "../../../src/skill/file-kinds.ts";
import { absolute, ancestors, child, dirname, isInside } from "../../../src/skill/paths.ts";
import { pluginOf } from "../../../src/skill/plugins/plugin.ts";
import type { Claim } from "./claim.ts";
import { paragraphBefore } from "./context.ts";
import { RESOURCE_FOLDERS, stemOf } from "./conventions.ts";
import type { Mention } from "./mentions.ts";

// Other places that a path absent from the skill may start from.

const NEARBY_CHARACTERS = 200;
/** How many neighbours are asked whether a name is common among them. */
const SAMPLED_NEIGHBOURS = 60;
const LONGEST_LOOK_BACK = 2000;
const CHANGES_FOLDER = /(?:^|[\s`(])cd +([^\s`;&]+)/g;
const SLUG = /[`*]\/?([a-z\d]+(?:[-:][a-z\d]+)+)[`*]/g;

/** Whether the start of a path could stand for the skill's own folder. */
export function mayBeOwnFolder(skill: Skill, start: string): boolean {
  return start.includes(skill.folder) || /skill(?!s\/)|baseDir|^[./-]*$/i.test(start);
}

/** Whether the last `cd` before a command has left for a folder that is not the skill's. */
export function runsElsewhere({ skill, file, mention: { start } }: Claim): boolean {
  const above = file.text.slice(Math.max(0, start - LONGEST_LOOK_BACK), start);
  const place = [...above.matchAll(CHANGES_FOLDER)].at(-1)?.[1];
  if (place === undefined || skill.bundle.folders.has(place.replace(/^\.\/|\/$/g, ""))) return false;
  return !mayBeOwnFolder(skill, place);
}

/** Whether the path starts at a variable that the text has just set to some other skill's folder. */
export function isVariableOfAnother({ skill, file, mention: { text, start } }: Claim): boolean {
  const name = /^\$\{?(\w+)/.exec(text)?.[1];
  const above = file.text.slice(Math.max(0, start - LONGEST_LOOK_BACK), start);
  const at = name ? above.lastIndexOf(`${name}=`) : -1;
  const value = at < 0 ? "" : (above.slice(at).split("\n", 1)[0] as string);
  return /\bskills\/[a-z]/.test(value) && !value.includes(skill.folder);
}

/** The resource folders that SKILL.md places in some other folder, as in `logs/reference/`. */
export const placedElsewhere = fact((skill: Skill): Set<string> => {
  const folders = new Set<string>();
  for (const [word] of skill.entry.text.matchAll(/[\w./${}<>-]+/g)) {
    if (!word.includes("/") || word.includes("//") || /skill|baseDir/i.test(word)) continue;
    const segments = word.split("/");
    if (segments[0] === ".." || segments.includes(skill.folder)) continue;
    for (let at = 1; at < segments.length - 1; at++) {
      const [parent = "", name = ""] = segments.slice(at - 1, at + 1);
      if (RESOURCE_FOLDERS.has(name) && !RESOURCE_FOLDERS.has(parent) && /^[\w.-]*\w$/.test(parent)) folders.add(name);
    }
  }
  return folders;
});

/** As in "`chart-axes` → `references/ticks.md`", or after the command `/chart-axes`. */
export function followsSkillName({ skill, file, mention, path }: Claim): boolean {
  const before = paragraphBefore(file, mention);
  const last = [...before.matchAll(SLUG)].at(-1);
  if (!last) return false;
  const [whole, name = ""] = last;
  if (name.endsWith(skill.folder) || path.includes(name)) return false;
  return whole[1] === "/" || /^[^|`.,;]{0,12}`?$/.test(before.slice(last.index + whole.length));
}

/** A skill may be written for the repository or the plugin around it, or be a translation of the installed one. */
export function existsAbove({ skill, mention, path }: Claim): boolean {
  if (path.startsWith("../")) return false;
  const { repo, dir, folder } = skill;
  const paths = mention.base === "installed" ? [path, `skills/${folder}/${path}`] : [path];
  return [...ancestors(dirname(dir))].some(
    (above) => isInside(repo.root, above) && paths.some((one) => repo.stat(absolute(above, one))),
  );
}

/** A host's own folder, or its copy in a repository of someone's settings. */
const HOST_FOLDER = /\/(?:\.[\w-]+|dot[-_][\w-]+|claude|codex|opencode)\/(?:agent\/)?skills?\//;

/** Whether the skill is there to be installed, as against lying where it is used. */
export const isDistributed = fact((skill: Skill): boolean => {
  const { repo, dir, folder } = skill;
  if (pluginOf(skill)) return true;
  if (HOST_FOLDER.test(dir)) return false;
  // A repository that is `~/.claude` itself, or that links the skill into its own host folder.
  const signs = [
    absolute(dir, "../../settings.json"),
    ...[".claude", ".agents"].map((host) => child(repo.root, `${host}/skills/${folder}`)),
  ];
  return !signs.some((path) => repo.stat(path));
});

/** Whether a script is only at the top of the repository, where no plugin or outer skill takes it along. */
export function isLeftAtRoot(skill: Skill, { path, base }: Mention): boolean {
  const { repo, dir } = skill;
  if (base !== "relative" || !isScript(path) || path.startsWith("../") || dir === repo.root) return false;
  const isTakenAlong = repo.stat(child(repo.root, "SKILL.md")) !== undefined || pluginOf(skill) !== undefined;
  return repo.stat(absolute(repo.root, path)) !== undefined && !isTakenAlong && isDistributed(skill);
}

/** A link in a reference to `../other-skill/` is one step short, but an agent tries the skill's folder too. */
export function existsFromSkill({ skill: { repo, dir }, path }: Claim): boolean {
  return path.startsWith("../") && repo.stat(absolute(dir, path)) !== undefined;
}

const neighbours = fact(({ repo, dir, entry, folder }: Skill): Record<"all" | "named", string[]> => {
  const words = new Set(entry.text.match(/[\w-]+/g));
  const all = repo.list(dirname(dir)).flatMap(({ name, kind }) => (kind === "folder" && name !== folder ? [name] : []));
  return { all, named: all.filter((name) => words.has(name)) };
});

/** Whether a skill that this one names holds the file, and not just because every skill has one of that name. */
export function belongsToNeighbour({ skill, file, mention: { start, end }, path }: Claim): boolean {
  const holds = (name: string): boolean =>
    skill.repo.stat(absolute(child(dirname(skill.dir), name), path)) !== undefined;
  const { all, named } = neighbours(skill);
  const holders = named.filter(holds);
  if (holders.length === 0) return false;
  const nearby = file.text.slice(Math.max(0, start - NEARBY_CHARACTERS), end + NEARBY_CHARACTERS);
  if (holders.some((name) => nearby.includes(name))) return true;
  return /[-_]/.test(stemOf(path)) && all.slice(0, SAMPLED_NEIGHBOURS).filter(holds).length < 3;
}

/** Its commands may then be run in another project's folder. */
export const worksInCheckout = fact(({ entry }: Skill): boolean =>
  /\b(?:git clone|checkout|repos?\b|repositor|pip install|cd [\w$]|project root|github\.com)/i.test(entry.text),
);

/** A guide to another project gives that project's scripts beside its own. */
export const wrapsProject = fact(({ entry }: Skill): boolean =>
  /\bgit clone\b|\bupstream\W{0,3}(?:http|repo|project)|\bfrom source\b/i.test(entry.text),
);

/** What an agent's skills and plugins are made of. Any skill may speak of its own SKILL.md, or draw it in a tree. */
const AGENT_PARTS =
  /(?<![─-] |\b[Tt]his `?|\.\.\/[\w-]+\/)SKILL\.md|\.(?:claude|codex|cursor)-plugin\b|\b(?:[Aa]gent|Claude(?: Code)?|Codex|Copilot) (?:[Ss]kills|[Pp]lugin)/;
const WRITES_SKILLS =
  /^skills?-(?:creat(?:or|ion)|writ(?:er|ing)|author(?:ing)?)\b|^(?:(?:creat|writ)(?:e|ing)|author(?:ing)?)-(?:an?-)?skills?$/;

/** In a guide to writing skills, most paths are those of the skill being written. `wordpress-plugin` is no such guide. */
export const teachesSkills = fact((skill: Skill): boolean => {
  const name = skillName(skill);
  return WRITES_SKILLS.test(name) || (/skill|plugin/.test(name) && AGENT_PARTS.test(skill.entry.text));
});
