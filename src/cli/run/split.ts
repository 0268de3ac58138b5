import { movedTo } from "../../analysis/split/names.ts";
import { UsageError } from "../../base/errors.ts";
import { onInterrupt } from "../../base/runtime/interrupt.ts";
import { printable } from "../../base/text/printable.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import type { Draft } from "../../features/split/draft.ts";
import { planFor, planToFit } from "../../features/split/plan.ts";
import { describeMoves, describeRest, excessOf, sizeOf } from "../../features/split/print.ts";
import { sectionCalled } from "../../features/split/titles.ts";
import { writeSplit } from "../../features/split/write.ts";
import type { Section } from "../../skill/facts/markdown/sections.ts";
import type { Skill } from "../../skill/skill.ts";
import { TextFile } from "../../skill/text-file.ts";
import type { SplitFlags } from "../commands/split.ts";
import { oneSkill } from "../one-skill.ts";
import { diffOf, printDiff } from "../proposal.ts";
import { print, tell } from "../terminal.ts";

function patchOf(project: Project, { created, changes }: Draft): string[] {
  const added = created.flatMap((after) => {
    const [, name = "", range = "", ...lines] = diffOf(project, [
      { before: new TextFile(after.path, new Uint8Array()), after, fixes: 1 },
    ]);
    return ["--- /dev/null", name, range.replace("-1,0", "-0,0"), ...lines];
  });
  return [...diffOf(project, changes), ...added];
}

async function split(project: Project, skill: Skill, asked: readonly Section[], isPreview: boolean): Promise<number> {
  // Under `--diff`, standard output is the patch alone.
  const say = (lines: readonly string[]): void =>
    isPreview
      ? lines.forEach((line) => void tell(printable(line)))
      : print(lines.map((line) => `${printable(line)}\n`));
  say(asked.filter(movedTo).map((one) => `"${excerpt(one.title)}" is in ${movedTo(one)} already.`));
  const chosen = asked.filter((one) => !movedTo(one));
  if (asked.length > 0 && chosen.length === 0) return 0;

  const plan = chosen.length > 0 ? planFor(project, skill, chosen) : planToFit(project, skill);
  const { draft } = plan;
  if (draft) {
    if (isPreview) printDiff(patchOf(project, draft));
    // With a listener, a signal waits until every file is written.
    else
      await onInterrupt(
        () => tell("Interrupted."),
        async () => writeSplit(draft),
      );
    say(describeMoves(project, skill, draft, isPreview));
    say(plan.added.map(({ file, line, rule, message }) => `New in lint: ${file}:${line}: ${message} (${rule})`));
  }
  const after = draft ?? { project, skill };
  const isOver = chosen.length === 0 && excessOf(after.project, after.skill) !== "";
  if (isOver) say(describeRest(after.project, after.skill, plan));
  else if (!draft)
    say([`The body has ${sizeOf(skill)}, which is within its limits. To move a section anyway, give --section.`]);
  if (!draft || isPreview) say(["Nothing was changed."]);
  return isOver ? 1 : 0;
}

export async function run(typed: string, flags: SplitFlags): Promise<number> {
  const { project, skill } = await oneSkill(typed, flags);
  const asked = new Set(flags.section?.map((title) => sectionCalled(skill.entry, title)));
  try {
    return await split(project, skill, [...asked], flags.diff === true);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`${project.show(skill.entry.path)} was not split: ${error.message}.`);
  }
}
