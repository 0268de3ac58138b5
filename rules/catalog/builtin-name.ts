import { installsOf, isUsedWith, meantHosts } from "../../src/analysis/catalog/installs.ts";
import { HOST_IDS, type HostId, LAYOUTS, obstacleTo } from "../../src/analysis/catalog/layouts.ts";
import { builtInClash, type Clash } from "../../src/analysis/hosts/built-ins.ts";
import { looseBoolean } from "../../src/analysis/hosts/fields.ts";
import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { capitalized } from "../../src/base/text/wording.ts";
import {
  described,
  excerpt,
  field,
  hostVerdict,
  listOf,
  type Skill,
  skillName,
  skillRule,
  skillSpan,
  z,
} from "../../src/kit.ts";
import { basename, relative } from "../../src/skill/paths.ts";
import { pluginOf } from "../../src/skill/plugins/plugin.ts";

interface Meeting {
  readonly id: HostId;
  readonly name: string;
  readonly clash: Clash;
  /** The skill is meant for this host, and not merely fit for it. */
  readonly isSure: boolean;
  /** The link that installs it, from the project. */
  readonly link?: string | undefined;
}

/** Where a repository offers skills to install. Deeper down lie a product's own, snapshots and other hosts' copies. */
const ON_OFFER = /^(?:skills\/(?:[^./][^/]*\/)?)?(?!skills$)[^./][^/]*$|^\.$/;

/** Worst first. */
const OUTCOMES: Record<Clash, (hosts: string, name: string) => string> = {
  "replaces-skill": (hosts, name) => `in ${hosts} this skill replaces the bundled skill \`${name}\``,
  "takes-command": (hosts, name) => `in ${hosts} \`/${name}\` runs this skill instead of the built-in command`,
  "doubles-skill": (hosts, name) => `in ${hosts} the model is shown this skill beside the bundled skill \`${name}\``,
  "loses-command": (hosts, name) => `in ${hosts} \`/${name}\` runs the built-in command instead of this skill`,
};

function meeting(skill: Skill, id: HostId, folder: string, isSure: boolean, link?: string): Meeting | [] {
  const name = LAYOUTS[id].identity === "folder" ? folder : skillName(skill);
  const clash = builtInClash(id, name);
  if (!clash || !hostVerdict(skill, id).loads) return [];
  const invocable = field(skill, "user-invocable")?.value;
  const wantsNoCommand = invocable !== undefined && looseBoolean(invocable) === false;
  return clash === "loses-command" && (wantsNoCommand || !isSure) ? [] : { id, name, clash, isSure, link };
}

function meetingsOf(skill: Skill): Meeting[] {
  const installs = installsOf(skill);
  const { ids, portable } = skill.settings.targets;
  if (installs.length === 0) {
    if (portable && !ON_OFFER.test(relative(skill.repo.root, skill.dir))) return [];
    const met = HOST_IDS.filter((id) => ids.includes(id)).flatMap((id) => meeting(skill, id, skill.folder, !portable));
    // A plugin's skills carry its name.
    return met.length > 0 && pluginOf(skill) ? [] : met;
  }
  return installs.flatMap((install) => {
    const link = install.path === skill.dir ? undefined : relative(install.base, install.path);
    return meantHosts(skill, install)
      .filter((id) => install.segments.length > 0 && !obstacleTo(LAYOUTS[id], install))
      .flatMap((id) => meeting(skill, id, basename(install.path), isUsedWith(skill, install, id), link));
  });
}

export default skillRule({
  summary: "Do not name a skill after one of the host's own commands or bundled skills: one of the two is lost.",
  severity: "warning",
  options: z.strictObject({
    allow: described(z._default(z.array(z.string()), []), "The names of built-ins that are replaced on purpose."),
  }),

  *check(skill, { allow }) {
    const all = meetingsOf(skill).filter(({ name }) => !allow.includes(name));
    const sure = all.filter(({ isSure }) => isSure);
    const met = sure.length > 0 ? sure : all;
    const [first] = met;
    if (!first) return;
    const clauses = Object.entries(OUTCOMES).flatMap(([kind, outcome]) => {
      const some = met.filter(({ clash }) => clash === kind);
      return some[0] ? outcome(listOf([...new Set(some.map(({ id }) => hostLabel(id)))]), some[0].name) : [];
    });
    // For a host that may never get the skill, only the loss of a bundled one is worth a warning.
    const isGrave = first.isSure || met.some(({ clash }) => clash === "replaces-skill");
    const cure = first.link
      ? `Rename the skill and its link at ${excerpt(first.link, 100)}, which installs it under the bare name.`
      : "Rename the skill and its folder, or ship it in a plugin, whose name it then carries.";
    yield {
      at: skillSpan(skill),
      subject: first.name,
      ...(!isGrave && { severity: "info" }),
      message: capitalized(clauses.join("; ")),
      help: `${cure} If this is meant, add the name to the rule's \`allow\` option.`,
      data: { hosts: [...new Set(met.map(({ id }) => id))] },
    };
  },
});
