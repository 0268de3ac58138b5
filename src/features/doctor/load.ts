import { type HostId, LAYOUTS } from "../../analysis/catalog/layouts.ts";
import { builtInClash } from "../../analysis/hosts/built-ins.ts";
import { hostsReading, looseBoolean } from "../../analysis/hosts/fields.ts";
import { type Command, type HostSettings, type Override, scalarText } from "../../analysis/hosts/host.ts";
import type { Machine, Root } from "../../analysis/hosts/machine.ts";
import { hostReading } from "../../analysis/hosts/reading.ts";
import { type HostVerdict, hostVerdict, shownDescription } from "../../analysis/hosts/verdict.ts";
import { skillName } from "../../skill/facts/frontmatter.ts";
import type { Skill } from "../../skill/skill.ts";
import type { Problem, SkillOutcome, Status } from "./report.ts";
import type { Find } from "./survey.ts";

/** A skill or a command that a host opened. */
export interface Loaded {
  readonly outcome: SkillOutcome;
  readonly skill: Skill;
  /** A command has none. */
  readonly root: Root | undefined;
  /** One that is refused or turned off keeps no other from its name. */
  readonly holdsName: boolean;
  /** What the host has for the model. */
  readonly description: string;
  /** What the budget leaves of that. Undefined if it leaves no entry. */
  shown: string | undefined;
}

type Reading = HostVerdict & { readonly cut?: Problem | undefined };

/** The verdict, with the cap of the user's settings in place of the host's own. */
function read(skill: Skill, id: HostId, { cap }: HostSettings): Reading {
  const verdict = hostVerdict(skill, id);
  if (!cap || !verdict.listed) return verdict;
  const { values } = hostReading(skill, id);
  const full =
    verdict.descriptionChange === "replaced"
      ? verdict.description
      : shownDescription(id, scalarText(values.description), values).full;
  const uncut = full === verdict.description ? verdict : { ...verdict, description: full, reason: undefined };
  if (full.length <= cap.max) return uncut;
  return {
    ...uncut,
    description: `${full.slice(0, cap.max - 1)}…`,
    cut: { kind: "description", reason: cap.reason, fix: cap.fix },
  };
}

/** Claude Code lists a skill by its folder, and a plugin's that is a path of its own by its `name`. Both names invoke it. */
function namesOf(
  id: HostId,
  { plugin, isSkill }: Root,
  skill: Skill,
  verdict: Reading,
): Pick<SkillOutcome, "name" | "alias"> {
  const declared = skillName(skill);
  if (LAYOUTS[id].identity === "name") return { name: verdict.loads ? verdict.name : declared };
  const prefix = plugin === undefined ? "" : `${plugin}:`;
  const own = verdict.frontmatterIgnored
    ? skill.folder
    : declared.slice(declared.startsWith(prefix) ? prefix.length : 0);
  const name = prefix + (prefix ? (isSkill ? own : skill.folder).replace(/[^\w-]/g, "-") : skill.folder);
  return { name, alias: prefix + own === name ? undefined : prefix + own };
}

function verdictProblem({ loads, frontmatterIgnored, unlisted, reason }: Reading, path: string): Problem | undefined {
  if (reason === undefined) return undefined;
  if (unlisted === "manual")
    return { kind: "held-back", reason, fix: `Invoke it yourself, or take that switch out of ${path}.` };
  if (unlisted === "conditional")
    return { kind: "held-back", reason, fix: `Meet that condition first, or take it out of ${path}.` };
  const kind = !loads ? "dropped" : frontmatterIgnored ? "frontmatter-ignored" : "description";
  const argument = /^[\w./~-]+$/.test(path) ? path : "<its folder>";
  return { kind, reason, fix: `Mend ${path}: ${reason}. \`skill-doctor lint ${argument} --target all\` shows where.` };
}

/** Why the user cannot invoke it by name. */
function barToUser(skill: Skill, id: HostId, name: string): { reason: string; remedy: string } | undefined {
  const value =
    hostsReading("user-invocable", [id]).length > 0 ? hostReading(skill, id).values["user-invocable"] : undefined;
  if (value !== undefined && looseBoolean(value) === false) {
    return { reason: "`user-invocable` is off", remedy: "remove `user-invocable: false`" };
  }
  const isTaken = builtInClash(id, name) === "loses-command";
  return isTaken ? { reason: `/${name} is the host's own command`, remedy: "rename it" } : undefined;
}

function standing(
  id: HostId,
  root: Root,
  skill: Skill,
  verdict: Reading,
  override: Override | undefined,
  path: string,
): [Status, ...(Problem | undefined)[]] {
  const set: Problem | undefined = override && {
    kind: override.effect === "denied" ? "denied" : "held-back",
    reason: override.reason,
    fix: override.fix,
  };
  if (root.off) return ["hidden", { kind: "held-back", ...root.off }];
  if (root.refused) return ["dropped", { kind: "dropped", ...root.refused }];
  if (override?.effect === "off") return ["hidden", set];
  const own = verdictProblem(verdict, path);
  if (!verdict.loads) return ["dropped", own];
  const manual = verdict.unlisted === "manual" ? own : override?.effect === "manual" ? set : undefined;
  const bar = manual && barToUser(skill, id, verdict.name);
  if (bar) {
    const fix = `Let someone invoke ${path}: ${bar.remedy}, or stop keeping it from the model.`;
    return ["hidden", { kind: "uninvocable", reason: `${manual.reason}, and ${bar.reason}`, fix }];
  }
  if (manual) return ["hidden", manual];
  if (
    root.plugin !== undefined &&
    verdict.descriptionChange === "replaced" &&
    hostReading(skill, id).values.when_to_use === undefined
  ) {
    return [
      "hidden",
      verdictProblem({ ...verdict, reason: `${verdict.reason}, so a plugin's skill is not listed` }, path),
    ];
  }
  return [verdict.listed ? "listed" : "hidden", own, override?.effect === "name-only" ? undefined : verdict.cut, set];
}

export function load(machine: Machine, id: HostId, settings: HostSettings, find: Find, skill: Skill): Loaded {
  const { root, file, real } = find;
  const verdict = read(skill, id, settings);
  const { name, alias } = namesOf(id, root, skill, verdict);
  const path = machine.show(find.path);
  const override = settings.overrideOf?.({ name, alias, file, real, root });
  const [status, ...found] = standing(id, root, skill, verdict, override, path);
  const problems = found.filter((problem) => problem !== undefined);
  const description = override?.effect === "name-only" ? "" : verdict.description;
  const holdsName = status !== "dropped" && !root.off && override?.effect !== "off";
  return {
    outcome: { name, alias, path, scope: root.scope, status, problems },
    skill,
    root,
    holdsName,
    description,
    shown: description,
  };
}

/** A command is no skill, so nothing is said of it, but it competes for the budget and the prompt. */
export function loadCommand(
  machine: Machine,
  id: HostId,
  settings: HostSettings,
  { name, file, scope }: Command,
  skill: Skill,
): Loaded {
  const { listed, description, descriptionChange } = read(skill, id, settings);
  const override = settings.overrideOf?.({ name, alias: undefined, file, real: file, root: { path: file, scope } });
  const isHeld = override?.effect === "off" || override?.effect === "manual";
  const status = listed && !isHeld && !(scope === "plugin" && descriptionChange === "replaced") ? "listed" : "hidden";
  const shown = override?.effect === "name-only" ? "" : description;
  return {
    outcome: { name, path: machine.show(file), scope, status, problems: [] },
    skill,
    root: undefined,
    holdsName: false,
    description: shown,
    shown,
  };
}
