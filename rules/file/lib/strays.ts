import { installsOf, meantHosts } from "../../../src/analysis/catalog/installs.ts";
import { type HostId, LAYOUTS, READERS_OF } from "../../../src/analysis/catalog/layouts.ts";
import { keyedFact } from "../../../src/base/fact.ts";
import type { Skill } from "../../../src/kit.ts";
import { frontmatterOf } from "../../../src/skill/facts/frontmatter.ts";
import { basename, child, dirname } from "../../../src/skill/paths.ts";
import { pluginOf } from "../../../src/skill/plugins/plugin.ts";
import { isSkillFolder } from "../../../src/skill/plugins/skills.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import { targetsFor } from "../../../src/skill/targets.ts";
import { isSetAside } from "./reach.ts";

/** `.claude/skill/x`, `.claude/Skills/x`, `.claude/x` or `.claude` itself. */
const NEAR_FOLDER = /^(.*)\/(\.[a-z]+)(?:\/(skills?)(?=\/))?(?:\/([^/]+))?$/i;
/** These have their own uses, and a host may read them in another way. */
const OTHER_FOLDERS = /^(?:skills?|commands?|agents?|plugins?|extensions?|rules|prompts|hooks|workflows)$/i;

export interface NearMiss {
  /** Where it is, and where it belongs, from the project. */
  readonly actual: string;
  readonly folder: string;
  readonly hosts: readonly HostId[];
}

/** For a skill in a host's folder but beside its skills folder. */
export function nearMissOf(skill: Skill): NearMiss | undefined {
  const { dir, repo, location, settings } = skill;
  const [, base = "", top, holder, name] = (dir.includes("/.") && NEAR_FOLDER.exec(dir)) || [];
  const folder = `${top}/skills`;
  const readers = READERS_OF.get(folder);
  if (!readers || location.archive !== undefined || installsOf(skill).length > 0) return undefined;
  // `.github` is mostly not about skills.
  const hasOtherUse = top === ".github" || OTHER_FOLDERS.test(name ?? "") || isSetAside(name ?? "");
  if (holder === undefined && hasOtherUse) return undefined;
  if (pluginOf(skill) || isSkillFolder(repo, `${base}/${folder}/${basename(dir)}`)) return undefined;
  const { ids } = settings.targets.portable ? targetsFor(`/${folder}/`, undefined) : settings.targets;
  const hosts = readers.filter((id) => ids.includes(id) && LAYOUTS[id].user.length > 0);
  return hosts.length > 0 ? { actual: [top, holder].filter(Boolean).join("/"), folder, hosts } : undefined;
}

/** The first skill of a skills folder answers for the files that lie loose in it. */
const looseFilesIn = keyedFact((repo: Repo, root: string): { owner: string | undefined; files: string[] } => {
  // Beside a SKILL.md they are its references.
  const entries = isSkillFolder(repo, root) ? [] : repo.list(root);
  const isLooseSkill = (name: string): boolean => {
    const [, stem] = /^(.+)\.(?:md|skill)$/.exec(name) ?? [];
    if (stem === undefined || /^(?:skill|readme|index|_.*)$/i.test(stem) || repo.stat(child(root, stem))) return false;
    if (name.endsWith(".skill")) return true;
    // A command of that name is how such a page is brought into use.
    if (repo.stat(`${dirname(root)}/commands/${name}`)) return false;
    const { fields } = frontmatterOf(repo.open(child(root, name)));
    return fields.has("name") && fields.has("description") && !isSetAside(stem) && !/template/i.test(stem);
  };
  const files = entries.filter(({ name, kind }) => kind === "file" && isLooseSkill(name));
  const first =
    files[0] && entries.find(({ name, kind }) => kind === "folder" && isSkillFolder(repo, child(root, name)));
  return { owner: first && child(root, first.name), files: files.map(({ name }) => child(root, name)) };
});

/** Skills that were saved as one file beside this one. Discovery finds none of them, as they have no folder. */
export function looseSkillsBeside(skill: Skill): { files: string[]; folder: string; hosts: HostId[] } | undefined {
  const install = installsOf(skill).find(({ path, segments }) => path === skill.dir && segments.length === 1);
  const loose = install && looseFilesIn(skill.repo, child(install.base, install.folder));
  if (!install || loose?.owner !== skill.dir) return undefined;
  const hosts = [...meantHosts(skill, install)];
  const takesPages = !targetsFor(skill.dir, undefined).portable && hosts.every((id) => LAYOUTS[id].looseFiles);
  const files = loose.files.filter(
    (file) => !(takesPages && file.endsWith(".md")) && !skill.repo.local.isIgnored(file),
  );
  return hosts.length > 0 ? { files, folder: install.folder, hosts } : undefined;
}
