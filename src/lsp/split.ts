import type { CodeAction, Range, WorkspaceEdit } from "vscode-languageserver";
import { UsageError } from "../base/errors.ts";
import { excerpt, plural } from "../base/text/wording.ts";
import { type Draft, ignoredBy } from "../features/split/draft.ts";
import { type Plan, planFor, planToFit } from "../features/split/plan.ts";
import { spanOf } from "../skill/facts/markdown/markdown.ts";
import { sectionAt } from "../skill/facts/markdown/sections.ts";
import { Buffered, uriOf } from "./convert.ts";
import type { Target } from "./target.ts";

export const EXTRACT = "refactor.extract";

/** Creating fails if the file is there, and SKILL.md comes last, so an editor that stops halfway has lost nothing. */
function editOf({ path, buffer }: Target, { created, changes }: Draft): WorkspaceEdit {
  const rewrite = (file: Buffered, text: string) => ({
    textDocument: { uri: file.uri, version: null },
    edits: file.editsTo(text),
  });
  return {
    documentChanges: [
      ...created.flatMap((file) => [
        { kind: "create" as const, uri: uriOf(file.path) },
        rewrite(new Buffered(uriOf(file.path), ""), file.text),
      ]),
      ...changes.map(({ before, after }) =>
        rewrite(before.path === path ? buffer : new Buffered(uriOf(before.path), before.text), after.text),
      ),
    ],
  };
}

/** What the command would refuse is not offered. */
function offer(target: Target, plan: () => Plan): CodeAction[] {
  try {
    const { draft } = plan();
    const [first, ...others] = draft?.moves ?? [];
    if (!draft || !first) return [];
    const name = `"${excerpt(first.section.title, 40)}"`;
    const title =
      others.length > 0
        ? `Move ${name} and ${plural(others.length, "more section")} into references/`
        : `Move ${name} into ${first.path}`;
    const isIgnored = ignoredBy(target.project.open(target.location), draft).length > 0;
    return [{ title: isIgnored ? `${title}, which git ignores` : title, edit: editOf(target, draft) }];
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}

/** For a body that is too long. */
export function splitToFit(target: Target): CodeAction[] {
  const { project, location } = target;
  return offer(target, () => planToFit(project, project.open(location)));
}

/** For the heading of SKILL.md that the range starts on. */
export function splitHeading(target: Target, range: Range): CodeAction[] {
  const { project, location, path, buffer } = target;
  const skill = project.open(location);
  if (path !== skill.entry.path) return [];
  const line = buffer.lines.spanOf(range.start.line + 1);
  const section = sectionAt(skill.entry, line.end);
  if (!section || spanOf(section.heading).end <= line.start) return [];
  return offer(target, () => planFor(project, skill, [section])).map((action) => ({ ...action, kind: EXTRACT }));
}
