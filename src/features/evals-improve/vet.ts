import { sum } from "../../base/text/collections.ts";
import { applyEdits } from "../../base/text/span.ts";
import { tokens } from "../../base/text/tokens/count.ts";
import { excerpt, listOf, plural } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import type { Finding } from "../../engine/report.ts";
import { HIDDEN } from "../../llm/redact.ts";
import { body, bodyTokens } from "../../skill/facts/body.ts";
import type { Skill } from "../../skill/skill.ts";
import { newFindings, type Revision, revised } from "../revision/revise.ts";
import { copiesIn } from "./copying.ts";
import type { FileEdits } from "./edits.ts";

/** A revision may add the larger of these, and must keep this share of each file that is more than a note. */
const GROWTH = { tokens: 300, share: 0.25 };
const LEAST_KEPT = 0.5;
const NOTE_TOKENS = 100;
const MOST_NAMED = 5;

export interface Vetted {
  readonly revision: Revision;
  /** Why it is refused, as clauses. */
  readonly reasons: readonly string[];
  /** The tokens that it adds. */
  readonly growth: number;
  /** What lint finds in it that is new, and no error. */
  readonly warnings: readonly Finding[];
}

export function roomToGrow(skill: Skill): number {
  return Math.max(GROWTH.tokens, Math.round(GROWTH.share * bodyTokens(skill)));
}

function frontmatterText(skill: Skill): string {
  return skill.entry.text.slice(0, body(skill).start).trim();
}

function* sizeFaults(skill: Skill, revision: Revision, growth: number): Generator<string> {
  if (growth > roomToGrow(skill))
    yield `it adds ${plural(growth, "token")}, and a lean revision of this skill adds at most ${roomToGrow(skill)}`;
  for (const { before, after } of revision.changes) {
    const isEntry = before.path === skill.entry.path;
    const [had, has] = isEntry
      ? [bodyTokens(skill), bodyTokens(revision.skill)]
      : [tokens(before.text), tokens(after.text)];
    if (has < LEAST_KEPT * had && (isEntry || had > NOTE_TOKENS))
      yield `it guts ${before.path.slice(skill.dir.length + 1)}, from ${plural(had, "token")} to ${has} (\`evals ablate\` shows what can go)`;
  }
}

/** A mask in place of a credential, or a note in place of the text that a model left out, would lose the author's words. */
function* lostText(added: string, old: string): Generator<string> {
  const gains = (mark: RegExp): boolean =>
    added.split("\n").some((line) => mark.test(line) && !old.includes(line.trim()));
  if (gains(new RegExp(`\\${HIDDEN}|\\*{8}`))) yield "it rewrites a line that holds a masked credential";
  if (
    gains(
      /^\W*(?:the )?(?:rest|remainder|remaining|existing|other|everything else)\b.{0,60}\b(?:unchanged|the same|as before|omitted)\W*$/i,
    )
  )
    yield "it puts a note in place of text that it left out";
}

export function vet(project: Project, skill: Skill, edits: FileEdits, feedback: readonly string[]): Vetted {
  const texts = [...edits].map(([path, some]) => [path, applyEdits(skill.open(path)?.text ?? "", some)] as const);
  const revision = revised(project, skill, new Map(texts));
  const { changes } = revision;
  const added = [...edits.values()]
    .flat()
    .map(({ text }) => text)
    .join("\n");
  const growth = sum(changes.map(({ before, after }) => tokens(after.text) - tokens(before.text)));
  const findings = newFindings(project, skill, revision);
  const copies = copiesIn(skill, added, feedback).slice(0, MOST_NAMED);
  const errors = findings.filter(({ severity }) => severity === "error").slice(0, MOST_NAMED);
  const reasons = [
    ...copies.map(
      ({ id, of, texts: copied, as }) =>
        `it copies ${listOf(
          copied.map((text) => `"${excerpt(text)}"`),
          "and",
          3,
        )} from the ${of} of case ${id}${as ? `, as "${excerpt(as)}"` : ""}`,
    ),
    ...errors.map(({ rule, message }) => `it adds a lint error, ${rule}: ${excerpt(message, 200).replace(/\.$/, "")}`),
    ...sizeFaults(skill, revision, growth),
    ...lostText(added, changes.map(({ before }) => before.text).join("\n")),
  ];
  // It grants tools and runs hooks, and no failed assertion is evidence about a description.
  if (frontmatterText(revision.skill) !== frontmatterText(skill))
    reasons.push("it changes the frontmatter, which must stay as it is (`evals tune` works on the description)");
  return { revision, reasons, growth, warnings: findings.filter(({ severity }) => severity === "warning") };
}
