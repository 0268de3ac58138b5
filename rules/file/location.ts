import { type HostId, LAYOUTS } from "../../src/analysis/catalog/layouts.ts";
import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { type Diagnostic, excerpt, listOf, plural, skillName, skillRule, skillSpan } from "../../src/kit.ts";
import { basename, relative } from "../../src/skill/paths.ts";
import { type Hindrance, type Miss, missOf } from "./lib/reach.ts";
import { looseSkillsBeside, nearMissOf } from "./lib/strays.ts";

function unfound(hosts: readonly HostId[], why: string, help: string, what = "this skill"): Diagnostic {
  const verb = hosts.length === 1 ? "finds" : "find";
  return { message: `${listOf(hosts.map(hostLabel))} never ${verb} ${what}: ${why}`, help, data: { hosts } };
}

function hindered({ install, hindrance, hosts }: Miss, name: string): Diagnostic {
  const { base, folder, path, segments } = install;
  const here = excerpt(relative(base, path), 100);
  const depth = Math.max(...hosts.map((id) => LAYOUTS[id].depth));
  const moveDown = `Move it to ${folder}/${name}/SKILL.md.`;
  const useCopy = `Replace the link at ${here} with a copy.`;
  const wording: Record<Hindrance, [why: string, help: string, what?: string]> = {
    "too-deep": [
      `${here} is ${segments.length} folders below ${folder}, and the search stops after ${plural(depth, "folder")}`,
      `Move or link its folder directly into ${folder}.`,
    ],
    "dot-folder": [`the way to ${here} leads through a folder whose name starts with a dot`, "Take the dot off."],
    "linked-file": [`${here}/SKILL.md is a link to a file`, `Make ${here} a link to the skill's whole folder.`],
    "linked-folder": [`${here} is reached by a link`, useCopy],
    "link-out": [`${here} is a link that leads out of ${folder}`, useCopy],
    reserved: [`the folder name \`${segments[0]}\` is reserved`, "Rename the folder."],
    "no-folder": [`its SKILL.md lies straight in ${folder}, without a folder of its own`, moveDown],
    "hides-others": [`this SKILL.md makes all of ${folder} one skill`, moveDown, "the skills beside this file"],
  };
  return unfound(hosts, ...wording[hindrance]);
}

export default skillRule({
  summary: "Put a skill where its host looks: one in the wrong part of a host's folder is passed over in silence.",
  severity: "warning",

  *check(skill) {
    const miss = missOf(skill);
    const near = miss ? undefined : nearMissOf(skill);
    if (miss || near) {
      const name = excerpt(skillName(skill)).replace(/^(?:skills?|\..*)$/, "NAME");
      const where = { at: skillSpan(skill), subject: "location" };
      if (miss) yield { ...where, ...hindered(miss, name) };
      if (near) {
        const why = `it lies in ${near.actual}, and skills are read from ${near.folder}`;
        yield { ...where, ...unfound(near.hosts, why, `Move it to ${near.folder}/${name}/SKILL.md.`) };
      }
    }
    const loose = looseSkillsBeside(skill);
    const [file] = loose?.files ?? [];
    if (!loose || file === undefined) return;
    const names = loose.files.map((one) => excerpt(basename(one)));
    const help = `Give each a folder of its own, as ${loose.folder}/NAME/SKILL.md.`;
    yield {
      file,
      subject: "loose files",
      size: names.length,
      ...unfound(loose.hosts, "a skill must be a folder that holds a SKILL.md", help, listOf(names, "and", 3)),
    };
  },
});
