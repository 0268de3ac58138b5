import { type Assessment, assessmentOf } from "../../analysis/assess/assessment.ts";
import { compareFindings } from "../../engine/finding.ts";
import type { Project } from "../../engine/project.ts";
import type { Report, SkillSummary } from "../../engine/report.ts";
import type { CheckOptions } from "../../engine/run.ts";
import { check } from "../../engine/run.ts";
import type { Selection } from "../../engine/selection.ts";
import { field } from "../../skill/facts/frontmatter.ts";
import { MemoryTree } from "../../skill/memory-tree.ts";
import { basename, dirname } from "../../skill/paths.ts";
import type { Skill, SkillLocation } from "../../skill/skill.ts";

export interface AssessedSkill extends SkillSummary {
  assessment: Assessment;
}

export interface AssessReport extends Report {
  skills: AssessedSkill[];
}

/** A `.mdc` rule or a plain-text prompt: instructions that are no skill's. `path` is an engine path. */
export interface LoosePrompt {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const OPTIONS: CheckOptions = {
  // The low score, and the two faults that leave nothing to score.
  rules: ["structure/testability", "body/empty", "file/limit"],
  describe: (skill) => ({ assessment: assessmentOf(skill) }),
};

/** The prompt is put in a tree of its own, so that the files beside it are not taken for its bundle or its evals. */
function isolate(project: Project, { path, bytes }: LoosePrompt): { alone: Project; location: SkillLocation } {
  const [dir, entryName] = [dirname(path), basename(path)];
  const alone = project.with({ tree: new MemoryTree(dir, { [entryName]: bytes }) });
  return { alone, location: { dir, entryName, root: dir, reach: dir } };
}

export function openPrompt(project: Project, prompt: LoosePrompt): Skill {
  const { alone, location } = isolate(project, prompt);
  return alone.open(location);
}

async function assessPrompt(project: Project, prompt: LoosePrompt): Promise<Report> {
  const { alone, location } = isolate(project, prompt);
  const report = await check(alone, { locations: [location], scope: [] }, OPTIONS);
  const shown = project.show(prompt.path);
  const own = { path: shown, hosts: {}, ...(!field(alone.open(location), "name") && { name: location.entryName }) };
  return {
    ...report,
    skills: report.skills.map((summary) => ({ ...summary, ...own })),
    findings: report.findings.map((finding) => ({ ...finding, skill: shown })),
  };
}

export async function assessSkills(
  project: Project,
  selection: Selection,
  prompts: readonly LoosePrompt[] = [],
  { onProgress, cache }: Pick<CheckOptions, "onProgress" | "cache"> = {},
): Promise<AssessReport> {
  const report = await check(project, selection, { ...OPTIONS, onProgress, cache });
  for (const prompt of prompts) {
    const { skills, findings, hidden, failures } = await assessPrompt(project, prompt);
    report.skills.push(...skills);
    report.findings.push(...findings);
    report.failures.push(...failures);
    report.hidden.suppressed += hidden.suppressed;
    report.hidden.baselined += hidden.baselined;
  }
  report.findings.sort(compareFindings);
  return report as AssessReport;
}
