import type { Project } from "../../../engine/project.ts";
import { dirname } from "../../../skill/paths.ts";
import type { Tree } from "../../../skill/tree.ts";
import { audit } from "../../audit/audit.ts";
import type { Audit } from "../../audit/capability.ts";
import { inventoryLines, titleOf } from "../../audit/print.ts";
import type { AuditStyle } from "../../audit/rows.ts";
import type { Target } from "../../audit/scope.ts";
import { skillTitle } from "../../evals-report/skill-title.ts";
import type { SkillCopy } from "../workspace/skill-copy.ts";
import type { SkillPlan } from "./plan.ts";

function targetOf({ skill, paths }: SkillCopy, tree: Tree): Target {
  return { tree, root: skill.dir, only: paths.map((path) => skill.pathOf(path)) };
}

/** The skills under test, and the siblings that stand beside them in trigger runs. */
function presentCopies(plans: readonly SkillPlan[]): SkillCopy[] {
  // Skills in one folder have the same siblings.
  const triggered = new Map(
    plans.flatMap((plan) => (plan.cases.triggers.length > 0 ? [[dirname(plan.skill.dir), plan] as const] : [])),
  );
  const siblings = [...triggered.values()].flatMap((plan) => plan.siblings().copies);
  return [...new Map([...siblings, ...plans.map(({ copy }) => copy)].map((copy) => [copy.skill.dir, copy])).values()];
}

/** What `audit` says of the files that the run would install, and of no others. */
export function* installedLines(project: Project, plans: readonly SkillPlan[], style: AuditStyle): Generator<string> {
  if (plans.length === 0) return;
  const titles = new Map(plans.map(({ skill }) => [project.show(skill.dir), skillTitle(project, skill)]));
  const title = (found: Audit): string =>
    titleOf({ ...found, audited: found.audited.map((one) => ({ ...one, path: titles.get(one.path) ?? one.path })) });
  const present = audit(
    presentCopies(plans).map((copy) => targetOf(copy, project.tree)),
    project.cwd,
  );
  yield `The run installs ${title(present)}`;
  yield* inventoryLines(present, style);

  const former = new Map(
    plans.flatMap(({ copy, baseline: { old, tree } }) =>
      old && tree && old.hash !== copy.hash ? [[old.skill.dir, targetOf(old, tree)] as const] : [],
    ),
  );
  const past = audit([...former.values()], project.cwd);
  if (past.capabilities.length === 0) return;
  yield "";
  yield `As the baseline, it also installs an earlier version of ${title(past)}`;
  yield* inventoryLines(past, style);
}
