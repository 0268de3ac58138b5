import { type Install, installsOf, isUsedWith, meantHosts } from "../../../src/analysis/catalog/installs.ts";
import { type HostId, LAYOUTS, type Obstacle, obstacleTo } from "../../../src/analysis/catalog/layouts.ts";
import { HOST_PROFILES } from "../../../src/analysis/hosts/profiles.ts";
import { frontmatter, type Skill } from "../../../src/kit.ts";
import { child, dirname, isInside } from "../../../src/skill/paths.ts";
import { pluginOf } from "../../../src/skill/plugins/plugin.ts";
import { isSkillFolder, skillsBelow } from "../../../src/skill/plugins/skills.ts";
import { SIGNS } from "../../../src/skill/sample-signs.ts";

/** `hides-others` is a SKILL.md that makes the skills folder itself a skill, for a host that then looks no further. */
export type Hindrance = Exclude<Obstacle, "in-skill" | "node-modules"> | "no-folder" | "hides-others" | "reserved";

export interface Miss {
  readonly install: Install;
  readonly hindrance: Hindrance;
  readonly hosts: readonly HostId[];
}

const SET_ASIDE =
  /(?:^|[-_.])(?:archived?|disabled|inactive|deprecated|retired|unused|old|bak|backups?|drafts?|trash|system)(?:$|[-_.])/i;

/** Such a folder is out of reach on purpose: it is how a skill is switched off, or kept as a sample. */
export function isSetAside(name: string): boolean {
  const plain = name.replace(/^[._]+/, "");
  return SET_ASIDE.test(name) || SIGNS.some(({ reason, parent }) => reason !== "translation" && parent.test(plain));
}

function atTop({ repo, dir }: Skill, id: HostId): Hindrance | undefined {
  const { identity, depth, enters } = LAYOUTS[id];
  if (identity === "folder") return "no-folder";
  const stops = depth > 1 && !enters.includes("skills") && HOST_PROFILES[id].basis === "run";
  return stops && skillsBelow(repo, dir).length > 0 ? "hides-others" : undefined;
}

function hindranceTo(skill: Skill, install: Install, id: HostId): Hindrance | undefined {
  const { segments } = install;
  if (segments.length === 0) return atTop(skill, id);
  // Below the reserved folder lie the host's own copies.
  if (segments[0] === HOST_PROFILES[id].reservedFolder) return segments.length === 1 ? "reserved" : undefined;
  const obstacle = obstacleTo(LAYOUTS[id], install);
  return obstacle === "in-skill" || obstacle === "node-modules" ? undefined : obstacle;
}

/** A manifest brings it within reach, unless the plugin is itself too deep to be found, and no marketplace offers it. */
function isInReachablePlugin(skill: Skill, root: string): boolean {
  const plugin = pluginOf(skill);
  if (!plugin) return false;
  return plugin.entries.length > 0 || !isInside(root, dirname(dirname(plugin.root)));
}

function isIntended(skill: Skill, { base, folder, segments, path, inSkill }: Install): boolean {
  const { repo } = skill;
  const root = child(base, folder);
  const own = segments.at(-1);
  // A page with no frontmatter above the skills is their index.
  if (own === undefined) return !frontmatter(skill).block && skillsBelow(repo, root).length > 0;
  const hasCopyInReach = child(root, own) !== path && isSkillFolder(repo, child(root, own));
  const isParked = segments.slice(0, -1).some((name) => name.startsWith("_") || isSetAside(name));
  return (
    inSkill ||
    hasCopyInReach ||
    isParked ||
    (own.startsWith(".") && isSetAside(own)) ||
    (path === skill.dir && isInReachablePlugin(skill, root))
  );
}

/** The first place where the skill is installed for hosts that reach it neither there nor by any other way. */
export function missOf(skill: Skill): Miss | undefined {
  const installs = installsOf(skill);
  for (const install of installs) {
    const meant = meantHosts(skill, install);
    const missing = meant.filter((id) =>
      installs.every((other) => !other.readers.includes(id) || hindranceTo(skill, other, id)),
    );
    // Few projects use every host that reads a shared folder.
    const hosts = missing.filter((id) => missing.length > meant.length / 2 || isUsedWith(skill, install, id));
    const hindrance = hosts[0] && hindranceTo(skill, install, hosts[0]);
    if (!hindrance || isIntended(skill, install)) continue;
    return { install, hindrance, hosts: hosts.filter((id) => hindranceTo(skill, install, id) === hindrance) };
  }
  return undefined;
}
