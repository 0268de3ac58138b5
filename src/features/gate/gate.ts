import { maskSecrets } from "../../base/safety/secrets.ts";
import { listOf, plural } from "../../base/text/wording.ts";
import type { GateSettings } from "../../engine/config/gate-settings.ts";
import type { Project } from "../../engine/project.ts";
import type { GateVerdict, Report } from "../../engine/report.ts";
import { falloutFindings, projectFindings } from "../../engine/report.ts";
import type { CheckOptions } from "../../engine/run.ts";
import { check } from "../../engine/run.ts";
import type { Selection } from "../../engine/selection.ts";
import { unseenFailures } from "../../engine/unseen.ts";
import type { Branch } from "./branch.ts";
import { isBaselined, shortfallEntry, waiverFinder } from "./excuses.ts";
import { type GatedSkill, gatedSkillsOf } from "./gated-skill.ts";
import { excess, shortfallsOf, strictly } from "./requirements.ts";

export interface GateOptions extends CheckOptions {
  strict?: boolean | undefined;
  branch?: Branch | undefined;
  /** The day that waivers are held against, as YYYY-MM-DD. The default is today in UTC. */
  today?: string | undefined;
}

const UNDER_LOCK = " The policy is locked, so a new suppression counts only once a maintainer approves it.";

function judge(
  project: Project,
  settings: GateSettings,
  today: string,
  branch: Branch | undefined,
): (gated: GatedSkill) => GateVerdict {
  const waiverFor = waiverFinder(project);
  return (gated) => {
    const blockers: NonNullable<GateVerdict["blockers"]> = [];
    const waived: NonNullable<GateVerdict["waived"]> = [];
    for (const shortfall of shortfallsOf(gated, settings)) {
      const { requirement } = shortfall;
      const isOfFindings = requirement === "errors" || requirement === "warnings";
      const help = shortfall.help + (isOfFindings && branch?.policy === "locked" ? UNDER_LOCK : "");
      const message = maskSecrets(shortfall.message);
      const waiver = waiverFor(gated.location, requirement);
      if (waiver && waiver.expires >= today) {
        waived.push({ requirement, reason: waiver.reason, expires: waiver.expires });
      } else if (waiver) {
        const expired = `${message}. Its waiver ("${waiver.reason}") expired on ${waiver.expires}`;
        blockers.push({ requirement, message: expired, help: `${help} Or renew the waiver in the config.` });
      } else if (isBaselined(project.input.baseline?.(), shortfallEntry(project, gated.location, shortfall))) {
        waived.push({ requirement, reason: "It is in the baseline" });
      } else {
        blockers.push({ requirement, message, help });
      }
    }
    return { passed: blockers.length === 0, ...(blockers[0] && { blockers }), ...(waived[0] && { waived }) };
  };
}

function* notices(
  settings: GateSettings,
  today: string,
  selection: Selection,
  branch: Branch | undefined,
): Generator<string> {
  const { past: before, locations, neighbours = [] } = selection;
  for (const { skills, expires } of settings.waivers) {
    if (expires < today) yield `The waiver for ${listOf(skills)} expired on ${expires}.`;
  }
  if (!before && settings.resultsNoWorseThan.includes("base")) {
    yield "Results were not compared with the base's, which needs --since.";
  }
  if (!before) return;
  yield* branch?.notices ?? [];
  if (locations.length === 0) yield branch?.notices.length ? "No skill is left to check." : "No skill has changed.";
  else if (neighbours.length > 0) yield `Left out ${plural(neighbours.length, "unchanged skill")}.`;
}

/** Checks the skills, and gives the report and each of its skills a `gate` verdict. */
export async function gateSkills(project: Project, selection: Selection, options: GateOptions = {}): Promise<Report> {
  const { gate } = project.config;
  const settings = options.strict || gate.strict ? strictly(gate) : gate;
  const today = options.today ?? new Date().toISOString().slice(0, 10);
  const report = await check(project, selection, options);
  const { branch } = options;
  report.failures.push(...unseenFailures(project, selection));
  const verdictOf = judge(project, settings, today, branch);
  const skills = gatedSkillsOf(project, selection, report).map((gated) => ({
    ...gated.summary,
    ...(branch && { tokenChange: branch.tokenChanges.get(gated.location.dir) }),
    gate: verdictOf(gated),
  }));
  const blocker =
    excess(projectFindings(report), "error", settings.maxErrors, "project") ??
    excess(falloutFindings(report), "warning", settings.maxWarnings, "rest of the project");
  const passed = !blocker && report.failures.length === 0 && skills.every(({ gate }) => gate.passed);
  const verdict = { passed, ...(blocker && { blockers: [blocker] }) };
  const changes = branch && { loosenings: branch.loosenings, ...(branch.policy && { policy: branch.policy }) };
  return {
    ...report,
    skills,
    gate: verdict,
    ...changes,
    notices: [...report.notices, ...notices(settings, today, selection, branch)],
  };
}
