import { fingerprintOf } from "../../base/text/hash.ts";
import { excerpt } from "../../base/text/wording.ts";
import type { Project } from "../../engine/project.ts";
import type { Skill } from "../../skill/skill.ts";
import { parseAnswer } from "./answer.ts";
import { editsOf, openingLine } from "./edits.ts";
import { type Evidence, gatherEvidence, type Reviews, reviewsOf } from "./evidence.ts";
import { type Page, pagesOf } from "./pages.ts";
import { askAgain, buildPrompt, type Refusal, systemPrompt } from "./prompt.ts";
import { loadProposal, loadRefusal, type Proposal, saveProposal, saveRefusal } from "./saved.ts";
import { type Vetted, vet } from "./vet.ts";

const LONGEST_SUMMARY = 600;
const CUT_OFF = "it is a whole file without the old one's end, so it may have been cut off (edits can change the end)";

/** All that the model will be given for one skill. */
export interface Brief {
  readonly skill: Skill;
  readonly evidence: Evidence;
  readonly pages: readonly [Page, ...Page[]];
  readonly system: string;
  readonly prompt: string;
  /** The cases that did not fit. */
  readonly leftOut: number;
  /** The first answer, where a resumed command has had it. */
  readonly refusal: Refusal | undefined;
}

export type Outcome =
  | { readonly status: "proposed"; readonly proposal: Proposal; readonly vetted: Vetted }
  | { readonly status: "nothing-to-improve" }
  /** The model sees no general change that would help. */
  | { readonly status: "no-change"; readonly summary: string }
  | { readonly status: "refused" | "unusable"; readonly reasons: readonly string[] };

export function briefFor(skill: Skill, redact: (text: string) => string, resumes: boolean): Brief {
  const evidence = gatherEvidence(skill);
  const pages = pagesOf(skill, new Set(evidence.cases.flatMap(({ reads }) => reads)), redact);
  const { prompt, leftOut } = buildPrompt(skill, pages, evidence, redact);
  const refusal = resumes ? loadRefusal(evidence.iteration.folder, prompt) : undefined;
  return { skill, evidence, pages, system: systemPrompt(skill), prompt, leftOut, refusal };
}

function hashOf({ feedback, losses }: Reviews): string {
  const said = [...feedback.map(({ text }) => text), ...losses.map((one) => `${one.by} ${one.lost} ${one.case}`)];
  return fingerprintOf(JSON.stringify(said.sort()));
}

/** The feedback is no longer what the model was given. */
export function missesFeedback(skill: Skill, { feedback }: Proposal): boolean {
  return feedback !== undefined && feedback !== hashOf(reviewsOf(skill));
}

/** The saved proposal, if there is one. It is vetted again, since the suite and the file may have changed. */
export function resumed(project: Project, skill: Skill): Outcome | undefined {
  const proposal = loadProposal(skill);
  if (!proposal) return undefined;
  const vetted = vet(
    project,
    skill,
    proposal.edits,
    reviewsOf(skill).feedback.map(({ text }) => text),
  );
  return vetted.reasons.length > 0
    ? { status: "refused", reasons: vetted.reasons }
    : { status: "proposed", proposal, vetted };
}

function outcomeOf(project: Project, { skill, pages, evidence }: Brief, said: string): Outcome {
  const answer = parseAnswer(said, openingLine(pages[0]), pages[0].shown);
  if (!answer)
    return {
      status: "unusable",
      reasons: [`it holds neither edits nor a whole file${said.trim() && `: "${excerpt(said, 120)}"`}`],
    };
  const edits = editsOf(pages, answer.changes);
  if (typeof edits === "string") return { status: "unusable", reasons: [edits] };
  const summary = excerpt(answer.summary, LONGEST_SUMMARY);
  if (edits.size === 0) return { status: "no-change", summary };
  const vetted = vet(
    project,
    skill,
    edits,
    evidence.feedback.map(({ text }) => text),
  );
  const reasons = [...vetted.reasons, ...(answer.isCutOff ? [CUT_OFF] : [])];
  if (reasons.length > 0) return { status: "refused", reasons };
  const proposal = { iteration: evidence.iteration.folder, summary, edits, feedback: hashOf(evidence) };
  saveProposal(skill, proposal);
  return { status: "proposed", proposal, vetted };
}

/** Asks for a revision, and once more with the reasons if it is refused. `onRefusal` hears of the first. */
export async function propose(
  project: Project,
  brief: Brief,
  ask: (system: string, prompt: string) => Promise<string>,
  onRefusal: (reasons: readonly string[]) => void,
): Promise<Outcome> {
  const { system, prompt } = brief;
  const { folder } = brief.evidence.iteration;
  let { refusal } = brief;
  if (!refusal) {
    const answer = await ask(system, prompt);
    const outcome = outcomeOf(project, brief, answer);
    if (!("reasons" in outcome)) return outcome;
    refusal = { answer, reasons: outcome.reasons };
    saveRefusal(folder, prompt, refusal);
  }
  onRefusal(refusal.reasons);
  const outcome = outcomeOf(project, brief, await ask(system, askAgain(prompt, refusal)));
  saveRefusal(folder, prompt, undefined);
  return outcome;
}
