import * as z from "zod/mini";
import { skillHash } from "../../analysis/suites/runnable/hashes.ts";
import { fingerprintOf } from "../../base/text/hash.ts";
import type { Skill } from "../../skill/skill.ts";
import { readImproveFile, writeImproveFile } from "../evals-run/plan/snapshot.ts";
import { savedIterations } from "../evals-run/record/iterations.ts";
import type { FileEdits } from "./edits.ts";
import { prosePaths } from "./pages.ts";
import type { Refusal } from "./prompt.ts";

// What `--resume` goes on from. A proposal holds only the new lines, so none of the skill's own secrets is saved.

const PROPOSAL_FILE = "proposal.json";
const REFUSAL_FILE = "refusal.json";

const offset = z.int().check(z.gte(0));
const savedProposal = z.object({
  version: z.literal(1),
  skillHash: z.string(),
  summary: z.string(),
  feedback: z.optional(z.string()),
  files: z.array(
    z.object({
      path: z.string(),
      /** Of the file's exact text, as a skill's hash overlooks line ends. */
      before: z.string(),
      edits: z.array(z.object({ start: offset, end: offset, text: z.string() })),
    }),
  ),
});
const savedRefusal = z.object({
  version: z.literal(1),
  prompt: z.string(),
  refusal: z.object({ answer: z.string(), reasons: z.array(z.string()) }),
});

export interface Proposal {
  /** The folder of the iteration that it was drawn from. */
  readonly iteration: string;
  /** The model's account of it. */
  readonly summary: string;
  readonly edits: FileEdits;
  /** A hash of the feedback that the model was given. */
  readonly feedback?: string | undefined;
}

function textHash(skill: Skill, path: string): string {
  return fingerprintOf(skill.open(path)?.text ?? "");
}

export function saveProposal(skill: Skill, { iteration, summary, edits, feedback }: Proposal): void {
  const files = [...edits].map(([path, some]) => ({ path, before: textHash(skill, path), edits: some }));
  writeImproveFile(iteration, PROPOSAL_FILE, { version: 1, skillHash: skillHash(skill), summary, feedback, files });
}

/** The latest proposal for the skill's present text. */
export function loadProposal(skill: Skill): Proposal | undefined {
  for (const { folder } of savedIterations(skill)) {
    const saved = savedProposal.safeParse(readImproveFile(folder, PROPOSAL_FILE)).data;
    if (saved?.skillHash !== skillHash(skill)) continue;
    const fits = saved.files.every(
      ({ path, before }) => prosePaths(skill).includes(path) && before === textHash(skill, path),
    );
    if (fits)
      return {
        iteration: folder,
        summary: saved.summary,
        feedback: saved.feedback,
        edits: new Map(saved.files.map(({ path, edits }) => [path, edits])),
      };
  }
  return undefined;
}

/** A first answer that was refused, for as long as the second has not come. */
export function saveRefusal(iteration: string, prompt: string, refusal: Refusal | undefined): void {
  writeImproveFile(iteration, REFUSAL_FILE, { version: 1, prompt: fingerprintOf(prompt), refusal });
}

export function loadRefusal(iteration: string, prompt: string): Refusal | undefined {
  const saved = savedRefusal.safeParse(readImproveFile(iteration, REFUSAL_FILE)).data;
  return saved?.prompt === fingerprintOf(prompt) ? saved.refusal : undefined;
}
