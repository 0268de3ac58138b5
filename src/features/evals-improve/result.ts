import { excerpt, plural } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import { basename } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import { type NamedSkill, namedSkill, titleOfNamed } from "../evals-report/skill-title.ts";
import type { Outcome } from "./propose.ts";

/** What came of one skill, as `--format json` gives it. */
export interface Result extends NamedSkill {
  readonly status: Outcome["status"] | "error";
  readonly applied: boolean;
  /** The iteration that a proposal was drawn from. */
  readonly iteration?: string;
  /** The model's own account. */
  readonly summary?: string;
  readonly reasons?: readonly string[];
  /** The tokens that it adds, or with a minus saves. */
  readonly tokens?: number;
  readonly warnings?: readonly { readonly rule: string; readonly message: string }[];
  readonly diff?: string;
}

export function resultOf(project: Project, skill: Skill, outcome: Outcome): Result {
  const common = { ...namedSkill(project, skill), status: outcome.status, applied: false };
  if (outcome.status !== "proposed") return { ...common, ...outcome };
  const { proposal, vetted } = outcome;
  return {
    ...common,
    iteration: basename(proposal.iteration),
    summary: proposal.summary,
    tokens: vetted.growth,
    warnings: vetted.warnings.map(({ rule, message }) => ({ rule, message: excerpt(message, 200) })),
  };
}

export function* resultLines({
  skill,
  name,
  status,
  iteration,
  summary,
  reasons = [],
  tokens = 0,
  warnings = [],
}: Result): Generator<string> {
  const size = `${tokens < 0 ? "saves" : "adds"} ${plural(Math.abs(tokens), "token")}`;
  const headline = {
    proposed: `a revision from ${iteration}, which ${size}. It is untested until the next run.`,
    "no-change": "the model proposes no change.",
    refused: "the revision was refused, and nothing was changed.",
    unusable: "the model's answer could not be used, and nothing was changed.",
    "nothing-to-improve":
      "nothing to improve. No check failed with the skill loaded and there is no feedback, so no model was asked.",
    error: "it could not be done.",
  }[status];
  yield `${titleOfNamed({ skill, name })}: ${headline}`;
  if (summary) yield `  The model says: ${summary}`;
  for (const reason of reasons) yield `  - ${reason}`;
  if (reasons.some((reason) => reason.startsWith("it copies")))
    yield '  If that is a rule for every case, say so as feedback in `skill-doctor evals review`: "Always …".';
  for (const { rule, message } of warnings) yield `  It adds a warning, ${rule}: ${message}`;
  if (status === "proposed") yield "";
}
