import { type HostId, LAYOUTS, type Obstacle, obstacleTo } from "../../analysis/catalog/layouts.ts";
import type { Machine } from "../../analysis/hosts/machine.ts";
import { listOf, plural } from "../../base/text/wording.ts";
import { HOSTS } from "../../generated/hosts.ts";
import { basename, child, isInside } from "../../skill/paths.ts";
import type { Problem } from "./report.ts";
import type { Find } from "./survey.ts";

const SHARED_FOLDER = ".agents/skills";

function obstacleProblem(machine: Machine, id: HostId, obstacle: Obstacle, { path, root }: Find): Problem {
  const folder = machine.show(root.path);
  const moveUp = `Move or link each skill's folder directly into ${folder}.`;
  const copy = `Replace the link with a copy, in ${folder}.`;
  const { depth } = LAYOUTS[id];
  const reach =
    depth === 1
      ? `only ${folder}/<skill>/SKILL.md is read`
      : `the search stops ${plural(depth, "folder")} below ${folder}`;
  const problems: Record<Obstacle, Problem> = {
    "too-deep": { kind: "too-deep", reason: reach, fix: moveUp },
    "in-skill": { kind: "held-back", reason: "a SKILL.md inside another skill is only a bundled file" },
    "node-modules": { kind: "held-back", reason: "node_modules is not searched" },
    "dot-folder": {
      kind: "wrong-folder",
      reason: "a folder whose name starts with a dot is skipped",
      fix: `Take the dot off the folder's name, in ${folder}.`,
    },
    "linked-folder": { kind: "link", reason: "a linked folder is not followed", fix: copy },
    "linked-file": {
      kind: "link",
      reason: "a SKILL.md that is a link is not followed",
      fix: `Link the whole folder ${machine.show(path)}, not its SKILL.md.`,
    },
    "link-out": { kind: "link", reason: `a link that leads out of ${folder} is not followed`, fix: copy },
  };
  return problems[obstacle];
}

/** What keeps a host from opening something that lies in one of its own folders. */
export function whyUnseen(machine: Machine, id: HostId, find: Find): Problem | undefined {
  const { kind, root, segments } = find;
  const [file, name] = [machine.show(find.file), basename(find.file)];
  if (root.unread) return { kind: "wrong-folder", ...root.unread };
  if (kind === "misnamed") {
    return { kind: "misnamed", reason: `the file is named ${name}, not SKILL.md`, fix: `Rename ${file} to SKILL.md.` };
  }
  if (kind === "broken-link") {
    const fix = `Point ${file} at the skill, or remove it. A relative link starts from its own folder.`;
    return { kind: "link", reason: "the link leads nowhere", fix };
  }
  if (kind === "archive") {
    return { kind: "loose-file", reason: "an archive is not opened", fix: `Unpack ${file} where it is.` };
  }
  if (kind === "loose-file") {
    if (LAYOUTS[id].looseFiles && !root.path.endsWith(SHARED_FOLDER)) return undefined;
    const folder = /^skill\.md$/i.test(name) ? "<name>" : name.replace(/\.md$/i, "");
    const fix = `Move ${file} to ${machine.show(root.path)}/${folder}/SKILL.md.`;
    return { kind: "loose-file", reason: "a skill must be a folder that holds a SKILL.md", fix };
  }
  const { reservedFolder } = HOSTS[id].profile;
  if (reservedFolder && root.scope !== "plugin" && segments[0] === reservedFolder) {
    return segments.length > 1
      ? { kind: "held-back", reason: `the folder \`${reservedFolder}\` is reserved` }
      : {
          kind: "misnamed",
          reason: `the folder name \`${reservedFolder}\` is reserved`,
          fix: `Rename ${machine.show(find.path)}.`,
        };
  }
  const obstacle = obstacleTo(LAYOUTS[id], find);
  return obstacle && obstacleProblem(machine, id, obstacle, find);
}

/** Why a host does not find a skill that lies outside its folders, and where to put it. */
export function whyOutOfReach(machine: Machine, id: HostId, { root }: Find): Problem {
  const { project, user, inParents, loadsOnTouch } = LAYOUTS[id];
  const own =
    root.scope === "project" && project.find((usual) => usual.startsWith(".") && root.path.endsWith(`/${usual}`));
  if (own) {
    const base = root.path.slice(0, -own.length - 1);
    const shown = machine.show(base);
    if (isInside(machine.cwd, base) && loadsOnTouch) {
      const reason = `the docs say that it loads once a file in ${shown} is touched`;
      return { kind: "held-back", reason, fix: `Start the host in ${shown}, or link the skills into ${own} here.` };
    }
    const reason = `${machine.show(root.path)} is read only when the host starts in the folder that holds it`;
    return { kind: "wrong-folder", reason, fix: `Start the host in ${shown}, or link the skills into ${own} here.` };
  }
  const choices = root.scope === "user" ? user : project;
  const best = choices.includes(SHARED_FOLDER) ? SHARED_FOLDER : (choices[0] ?? SHARED_FOLDER);
  const base = inParents.includes(best) ? machine.projectRoot : machine.cwd;
  const target = root.scope === "user" ? machine.userPath(id, best) : child(base, best);
  return {
    kind: "wrong-folder",
    reason: `only ${listOf([...project, ...user.map((usual) => machine.show(machine.userPath(id, usual)))])} are searched`,
    fix: `Link or move the skills that you want into ${machine.show(target)}.`,
  };
}
