import type { Span } from "../../base/text/span.ts";
import type { TextFile } from "../../skill/text-file.ts";
import type { ReadDetails } from "./details.ts";

/** Words from a suite. Reading `span` can cost a second parse, so ask only to report it, and never spread one. */
export interface EvalText {
  readonly text: string;
  readonly file: TextFile;
  readonly span: Span;
}

export interface EvalAssertion {
  /** A model or a person grades `prose`. `code` is a pattern, a command or the name of a harness function. */
  readonly kind: "prose" | "code";
  readonly wording: EvalText;
}

export type EvalTrigger = "yes" | "no" | "unknown";

export interface EvalCase {
  readonly id?: EvalText | undefined;
  /** Also says where the case is. */
  readonly prompt: EvalText;
  readonly expectation?: EvalText | undefined;
  readonly assertions: readonly EvalAssertion[];
  /** Paths of the inputs that must exist, as written. */
  readonly files: readonly EvalText[];
  /** It comes with more than its prompt: files, inline content, a set-up or earlier turns. */
  readonly hasContext?: boolean | undefined;
  /** Whether the prompt should reach the skill. */
  readonly trigger: EvalTrigger;
  readonly trials?: number | undefined;
  /** Its name, type and tags, in one string. */
  readonly labels?: string | undefined;
  /** Why it does not count: it is marked as a draft or as disabled, or its prompt is scaffold text. */
  readonly placeholder?: "draft" | "disabled" | "scaffold" | undefined;
  /** Its prompt is one that a scaffold ships and that an author might keep. */
  readonly stock?: boolean | undefined;
  /** Skills that it names: as its subject, as what the prompt should reach, and as what it should not. */
  readonly about?: readonly string[] | undefined;
  readonly reaches?: readonly string[] | undefined;
  readonly avoids?: readonly string[] | undefined;
  /** What a runner needs of it. No rule does, so it is read only when called. */
  readonly details?: ReadDetails | undefined;
}

export interface EvalProblem {
  readonly at: EvalText;
  readonly message: string;
  readonly help: string;
}

export interface EvalSuite {
  /** `unknown` is a file that looks like evals and that no reader understands. `harness` is declared in the config. */
  readonly format: string;
  /** The engine path of its main file, or of a case's folder. */
  readonly path: string;
  /** Every engine path that it is made of. A folder stands for all that it holds. */
  readonly paths: readonly string[];
  readonly cases: readonly EvalCase[];
  readonly problems: readonly EvalProblem[];
  /** What its own runner would refuse or pass over, though its cases can be read. Only `evals/invalid` asks. */
  readonly rejections?: (() => EvalProblem[]) | undefined;
  /** The skills that it says it tests. */
  readonly about?: readonly string[] | undefined;
  /** Set where the cases cannot be read: what the config says that a harness holds, or nothing for generated tests. */
  readonly declared?: { readonly cases?: number | undefined; readonly negatives?: number | undefined };
}

export function textAt(file: TextFile, start = 0, end = file.text.length): EvalText {
  const raw = file.text.slice(start, end);
  const text = raw.trim();
  const from = text ? start + raw.length - raw.trimStart().length : start;
  return { text, file, span: { start: from, end: from + text.length } };
}

export function hasExpectedResult({ expectation, assertions }: EvalCase): boolean {
  return expectation !== undefined || assertions.length > 0;
}
