import { HOST_IDS, type HostId, LAYOUTS } from "../../analysis/catalog/layouts.ts";
import type { Machine } from "../../analysis/hosts/machine.ts";
import { UsageError } from "../../base/errors.ts";
import { groupBy } from "../../base/text/collections.ts";
import { didYouMean } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { basename } from "../../skill/paths.ts";
import { answerFor } from "./answer.ts";
import { examine } from "./examine.ts";
import { Inventory } from "./inventory.ts";
import {
  type Advice,
  type DoctorReport,
  type HostReport,
  PROBLEM_KINDS,
  problemsOn,
  type SkillOutcome,
} from "./report.ts";

const MOST_ADVICE = 5;

/** Advice is for the hosts in use. Mending many skills at once counts for more, but never outweighs the kind of fault. */
function adviceFor(hosts: readonly HostReport[]): Advice[] {
  const all = problemsOn(hosts.filter(({ inUse }) => inUse)).filter(({ kind }) => PROBLEM_KINDS[kind].weight > 0);
  return [...groupBy(all, ({ fix }) => fix)]
    .flatMap(([action, mended]) => {
      if (action === undefined) return [];
      const skills = [...new Set(mended.map(({ path }) => path))];
      const ids = [...new Set(mended.map(({ id }) => id))];
      const weight = mended.reduce((most, { kind }) => Math.max(most, PROBLEM_KINDS[kind].weight), 0);
      return { advice: { action, hosts: ids, skills }, worth: weight * (2 - 1 / skills.length) + ids.length / 10 };
    })
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_ADVICE)
    .map(({ advice }) => advice);
}

function namesOf({ name, alias = name, path }: SkillOutcome): string[] {
  return [...[name, alias].flatMap((one) => [one, one.replace(/^.*:/, "")]), basename(path)];
}

function skillsNamed(machine: Machine, hosts: readonly HostReport[], focus: string): SkillOutcome[] {
  const all = hosts.flatMap(({ skills }) => skills);
  const path = machine.show(machine.resolve(focus)).replace(/\/SKILL\.md$/, "");
  const name = focus.replace(/^[/$]/, "").toLowerCase();
  const wanted = all.filter((skill) => skill.path === path || namesOf(skill).some((one) => one.toLowerCase() === name));
  if (wanted.length > 0) return wanted;
  const ofPlugin = all.filter((skill) => skill.name.toLowerCase().startsWith(`${name}:`));
  if (ofPlugin.length > 0) return ofPlugin;
  const hint = didYouMean(focus, all.flatMap(namesOf)) || " Run `skill-doctor doctor` to see what there is.";
  throw new UsageError(`No skill named \`${focus}\` is in the project, or in any folder that a host reads.${hint}`);
}

function narrowed(hosts: readonly HostReport[], wanted: readonly SkillOutcome[]): HostReport[] {
  const paths = new Set(wanted.map((skill) => skill.path));
  return hosts.map((host) => ({ ...host, skills: host.skills.filter((skill) => paths.has(skill.path)) }));
}

/** What a host in use loses, and what only the others know of and lose too. */
function unreachableOn(hosts: readonly HostReport[]): string[] {
  const isLost = ({ status, problems }: SkillOutcome): boolean =>
    status === "listed" ? problems.some(({ kind }) => kind === "denied") : problems[0]?.kind !== "copy";
  const reached = hosts.flatMap(({ skills }) => skills.filter((skill) => !isLost(skill)));
  const names = new Set(reached.flatMap(namesOf));
  const lost = hosts.flatMap(({ inUse, skills }) =>
    skills.filter((skill) => isLost(skill) && (inUse || !namesOf(skill).some((name) => names.has(name)))),
  );
  return [...new Set(lost.map(({ path }) => path))];
}

/** An installer has none, and leaves no sign. */
function hasModel(id: HostId): boolean {
  return LAYOUTS[id].signs.length > 0;
}

/** With no sign of any host, each is as likely as the next. */
function hostsInUse(machine: Machine): HostId[] {
  const seen = HOST_IDS.filter((id) => machine.showsSignsOf(id));
  return seen.length > 0 ? seen : HOST_IDS.filter(hasModel);
}

export interface Question {
  /** The hosts to look at, if not all. */
  readonly hosts?: readonly HostId[] | undefined;
  /** The name or path of one skill. */
  readonly focus?: string | undefined;
  readonly prompt?: string | undefined;
}

export function diagnose(machine: Machine, project: Project, { hosts: chosen, focus, prompt }: Question): DoctorReport {
  const inventory = new Inventory(machine, project);
  const inUse = chosen ?? hostsInUse(machine);
  const examined = (chosen ?? HOST_IDS).map((id) => examine(machine, inventory, id, inUse.includes(id)));
  const wanted =
    focus === undefined
      ? undefined
      : skillsNamed(
          machine,
          examined.map(({ report }) => report),
          focus,
        );
  const answered = examined.map((one) =>
    prompt === undefined || !hasModel(one.report.id)
      ? one.report
      : { ...one.report, answer: answerFor(one, prompt, wanted) },
  );
  const hosts = wanted ? narrowed(answered, wanted) : answered;
  const { projectRoot, home, notices } = machine;
  return {
    schemaVersion: 1,
    project: projectRoot,
    home,
    focus,
    prompt,
    hosts,
    unreachable: unreachableOn(hosts),
    advice: adviceFor(hosts),
    notices: [...notices],
  };
}

/** Whether a host in use loses a skill that was put where it looks. */
export function isBroken({ hosts }: DoctorReport): boolean {
  const problems = problemsOn(hosts.filter(({ inUse }) => inUse));
  return problems.some(({ kind }) => PROBLEM_KINDS[kind].weight >= PROBLEM_KINDS.shadowed.weight);
}
