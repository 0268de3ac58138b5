import { type HostId, LAYOUTS } from "../../analysis/catalog/layouts.ts";
import type { HostSettings } from "../../analysis/hosts/host.ts";
import type { Machine, Root } from "../../analysis/hosts/machine.ts";
import { HOSTS } from "../../generated/hosts.ts";
import { skillName } from "../../skill/facts/frontmatter.ts";
import { basename } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { builtInNotes, settleClashes, settleCommands } from "./clashes.ts";
import type { Inventory } from "./inventory.ts";
import { weighListing } from "./listed.ts";
import { type Loaded, load, loadCommand } from "./load.ts";
import { whyOutOfReach, whyUnseen } from "./misplaced.ts";
import type { HostReport, Problem, SkillOutcome } from "./report.ts";
import type { Find } from "./survey.ts";

/** Anything that is a skill or a command, or was meant for one. */
export interface Subject {
  readonly outcome: SkillOutcome;
  /** Undefined where there is no text to read. */
  readonly skill: Skill | undefined;
  /** What the model sees of its description, if it is listed. */
  readonly shown?: string | undefined;
}

export interface Examined {
  readonly report: HostReport;
  readonly subjects: readonly Subject[];
}

type Miss = readonly [Find, ...Problem[]];

function search(
  machine: Machine,
  inventory: Inventory,
  id: HostId,
  roots: readonly Root[],
  settings: HostSettings,
): { loaded: Loaded[]; missed: Miss[] } {
  const loaded: Loaded[] = [];
  const missed: Miss[] = [];
  const reached = new Set<string>();
  // A skill that two plugins share loads if either does.
  const live = roots.filter(({ off, refused }) => !off && !refused);
  for (const find of [...new Set([...live, ...roots])].flatMap((root) => inventory.in(root))) {
    const unseen = whyUnseen(machine, id, find);
    const passed = unseen ? undefined : settings.passesOver?.(find.root, find.file);
    const problem = unseen ?? (passed && { kind: "ignored" as const, ...passed });
    if (problem && !find.root.off) missed.push([find, problem]);
    if (problem || reached.has(find.real)) continue;
    reached.add(find.real);
    loaded.push(load(machine, id, settings, find, inventory.open(find)));
  }
  for (const find of inventory.everywhere) {
    if (find.inSkill || (find.root.scope !== "project" && LAYOUTS[id].user.length === 0)) continue;
    const misspelt = find.kind === "misnamed" ? whyUnseen(machine, id, find) : undefined;
    missed.push([find, whyOutOfReach(machine, id, find), ...(misspelt ? [misspelt] : [])]);
  }
  // Each once, less what reaches the host anyway through a link.
  const isNew = ([{ real, segments }]: Miss): boolean =>
    !reached.has(real) && !segments.includes("node_modules") && Boolean(reached.add(real));
  return { loaded, missed: missed.filter(isNew) };
}

/** A copy in the wrong folder is no loss to a host that has the skill. */
function unseenOf(
  machine: Machine,
  inventory: Inventory,
  missed: readonly Miss[],
  names: ReadonlySet<string>,
): Subject[] {
  return missed.flatMap(([find, ...problems]): Subject | [] => {
    const skill = find.kind === "archive" || find.kind === "broken-link" ? undefined : inventory.open(find);
    const own = skill && find.kind === "skill" ? skillName(skill) : basename(find.path).replace(/\.\w+$/, "");
    const name = find.root.unread ? `${find.root.plugin}:${own}` : own;
    if (problems[0]?.kind === "wrong-folder" && (names.has(own) || names.has(basename(find.path)))) return [];
    return {
      skill,
      outcome: { name, path: machine.show(find.path), scope: find.root.scope, status: "unseen", problems },
    };
  });
}

/** What one host makes of everything on the machine. */
export function examine(machine: Machine, inventory: Inventory, id: HostId, inUse: boolean): Examined {
  const { profile, layout, doctor } = HOSTS[id];
  const settings = doctor?.settings?.(machine, (path) => machine.userPath(id, path)) ?? {};
  const roots: Root[] = [...machine.rootsOf(id), ...(settings.roots ?? [])];
  const { loaded, missed } = search(machine, inventory, id, roots, settings);
  settleClashes(id, loaded);
  const names = new Set(loaded.map(({ outcome }) => outcome.name));
  const opened = (settings.commands ?? []).map((command) => {
    const { file } = command;
    return loadCommand(
      machine,
      id,
      settings,
      command,
      inventory.open({ kind: "loose-file", path: file, file, real: file }),
    );
  });
  const commands = settleCommands(loaded, opened);
  const { listing, notes } = weighListing(id, [...loaded, ...commands], roots, settings);
  const dead = (settings.deadPaths ?? []).map(({ path, name, ...cause }): Subject => {
    const problems: Problem[] = [{ kind: "dead-path", ...cause }];
    return {
      skill: undefined,
      outcome: { name, path: machine.show(path), scope: "plugin", status: "unseen", problems },
    };
  });
  const skills = [...loaded, ...unseenOf(machine, inventory, missed, names), ...dead];
  const { label, version, basis } = profile;
  const said = [
    basis === "docs" && "All of this rests on its docs; it was not run.",
    layout.caveat,
    ...notes,
    ...(settings.notes ?? []),
    missed.some(([{ kind }, problem]) => kind === "loose-file" && problem?.kind === kind) && doctor?.looseFileNote,
    ...builtInNotes(id, loaded),
  ];
  const report = {
    id,
    label,
    version,
    basis,
    inUse,
    roots: roots.map(({ path, scope }) => ({ path: machine.show(path), scope, exists: machine.isFolder(path) })),
    skills: skills.map(({ outcome }) => outcome),
    listing,
    notes: said.filter((note) => typeof note === "string"),
  };
  return { report, subjects: [...skills, ...commands] };
}
