import type { CodeAction, CodeActionParams, TextEdit } from "vscode-languageserver";
import { isEditable } from "../engine/fix/apply.ts";
import { fixSkill } from "../engine/fix/converge.ts";
import type { Finding } from "../engine/report.ts";
import { isAboutLength } from "../features/split/plan.ts";
import { readTextFile } from "../skill/text-file.ts";
import { toDiagnostic } from "./convert.ts";
import { EXTRACT, splitHeading, splitToFit } from "./split.ts";
import { configSuppression, inlineSuppression } from "./suppress.ts";
import type { Target } from "./target.ts";

export const FIX_ALL = "source.fixAll.skill-doctor";

/** Each suppression is tried before it is offered, so a selection of the whole file gets only the first few. */
const MOST_SUPPRESSIONS = 4;

/** Every safe fix of this file. */
export function fixAllEdits({ project, location, path, buffer, findings }: Target): TextEdit[] {
  if (!findings.some(({ fix }) => fix?.safe)) return [];
  const fixed = fixSkill(project, location, { unsafe: false }).find(({ after }) => after.path === path)?.after;
  return fixed ? [...(fixed.encoding === "utf-8" ? buffer.withoutBom() : []), ...buffer.editsTo(fixed.text)] : [];
}

function quickFix({ project, path, buffer }: Target, { fix }: Finding): CodeAction[] {
  if (!fix || !isEditable(readTextFile(project.tree, path))) return [];
  // An encoding that the editor hides can be changed only in the editor.
  const edits = [...(fix.toUtf8 ? buffer.withoutBom() : []), ...fix.edits.map((edit) => buffer.edit(edit))];
  const title = fix.safe ? fix.title : `${fix.title} (may change the meaning)`;
  return edits.length > 0 ? [{ title, isPreferred: fix.safe, edit: { changes: { [buffer.uri]: edits } } }] : [];
}

function suppressions(target: Target, finding: Finding, canCreateFiles: boolean): CodeAction[] {
  if (target.project.rules[finding.rule]?.kind === "suppression") return [];
  return [
    { title: `Suppress ${finding.rule} with a reason, in a comment`, edit: inlineSuppression(target, finding) },
    {
      title: `Suppress ${finding.rule} for this file with a reason, in the config`,
      edit: configSuppression(target, finding, canCreateFiles),
    },
  ].filter(({ edit }) => edit);
}

export function codeActions(
  target: Target,
  { range, context }: CodeActionParams,
  canCreateFiles: boolean,
): CodeAction[] {
  const { buffer, findings } = target;
  const isWanted = (kind: string): boolean =>
    context.only?.some((one) => kind === one || kind.startsWith(`${one}.`)) ?? true;
  const here = findings.filter(({ line, endLine }) => line - 1 <= range.end.line && range.start.line <= endLine - 1);
  const about = (finding: Finding, actions: CodeAction[]): CodeAction[] =>
    actions.map((action) => ({
      ...action,
      kind: "quickfix",
      diagnostics: [toDiagnostic({ ...finding, related: undefined }, buffer, () => buffer)],
    }));

  // One split mends both limits, so it is offered once.
  const tooLong = canCreateFiles ? here.filter(isAboutLength).slice(0, 1) : [];
  const quick = isWanted("quickfix")
    ? [
        ...here.flatMap((finding) => about(finding, quickFix(target, finding))),
        ...tooLong.flatMap((finding) => about(finding, splitToFit(target))),
        ...here
          .slice(0, MOST_SUPPRESSIONS)
          .flatMap((finding) => about(finding, suppressions(target, finding, canCreateFiles))),
      ]
    : [];
  const extract = canCreateFiles && isWanted(EXTRACT) ? splitHeading(target, range) : [];
  const all = isWanted(FIX_ALL) ? fixAllEdits(target) : [];
  const fixAll = {
    title: "Apply every safe skill-doctor fix",
    kind: FIX_ALL,
    edit: { changes: { [buffer.uri]: all } },
  };
  return [...quick, ...extract, ...(all.length > 0 ? [fixAll] : [])];
}
