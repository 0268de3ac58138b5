import * as z from "zod/mini";
import type { Edit, Range, Span } from "../base/text/span.ts";
import type { Skill } from "./skill.ts";
import type { Targets } from "./targets.ts";
import type { TextFile } from "./text-file.ts";

export type Severity = "error" | "warning" | "info";

/** Edits to the file that the finding is in. */
export interface Fix {
  readonly title: string;
  /** Safe means that the author's meaning is certain to survive. */
  readonly safe: boolean;
  readonly edits: readonly Edit[];
  /** Also save the file as UTF-8 without a BOM. */
  readonly toUtf8?: boolean;
}

/** A located span, which can outlive its file's text. `file` is an engine path. */
export interface Place extends Range {
  file: string;
}

export interface Diagnosis {
  /** What is wrong and why it matters, without a final full stop. */
  readonly message: string;
  /** What to do, in whole sentences. */
  readonly help: string;
  /** For a rule whose severity depends on the case. A severity set in the config wins. */
  readonly severity?: Severity;
  /** What the finding is about, stable as lines move. It defaults to the text at `at`, and makes the fingerprint. */
  readonly subject?: string;
  /** The subjects of the findings that this one sums up. A baseline that holds any of them excuses it. */
  readonly standsFor?: readonly string[] | undefined;
  /** What a baselined finding must keep to stay excused, such as a secret. Only a short digest of it is stored. */
  readonly identity?: string | undefined;
  /** A measure of the fault. A baselined finding comes back when it grows. */
  readonly size?: number;
  /** It lies in a file that several skills share, such as a manifest, and is reported for the first of them only. */
  readonly shared?: true;
  readonly related?: readonly (Place & { message: string })[];
  /** Passed on to the JSON report. */
  readonly data?: Readonly<Record<string, string | number | boolean | readonly string[]>>;
}

export interface Diagnostic extends Diagnosis {
  /** The entry file unless given. An engine path stands for a file or folder with no text to point into. */
  readonly file?: TextFile | string;
  readonly at?: Span;
  readonly fix?: Fix;
}

/** From a rule that sees no text. `skill` is the folder of the skill that it is about. */
export interface PlacedDiagnostic extends Diagnosis {
  readonly skill: string;
  /** The folder of skills that it is about, where no one of them is at fault. Reports for people show it there. */
  readonly catalog?: string;
  readonly place: Place;
}

export interface CatalogEntry<Digest> {
  readonly dir: string;
  /** `dir` as reports show it. */
  readonly path: string;
  readonly targets: Targets;
  readonly digest: Digest;
  /** False for a skill that is only there to compare with: a finding placed on it is dropped. */
  readonly checked: boolean;
  /** Where only changes are checked, whether they left what hosts list of this skill as it was. */
  isListedAsBefore?(): boolean;
}

/** A suppression once the run is over. */
export interface SuppressionOutcome {
  readonly skill: string;
  readonly place: Place;
  readonly source: "inline" | "config";
  readonly rules: readonly string[];
  readonly reason: string;
  readonly unknownRules: readonly { id: string; suggestion: string | undefined }[];
  /** Those that ran on everything it covers, and found nothing for it to hide. */
  readonly unusedRules: readonly string[];
}

interface RuleInfo<Options> {
  readonly summary: string;
  readonly severity: Severity;
  /** Every option has a default. */
  readonly options?: z.ZodMiniType<Options>;
  /** The safest kind of fix that it can offer. */
  readonly fix?: "safe" | "unsafe";
  /** A plugin rule's page, in Markdown. Built-in rules keep theirs in a file beside them. */
  readonly page?: string;
}

export interface SkillRule<Options = unknown> extends RuleInfo<Options> {
  readonly kind: "skill";
  /** Other rules are skipped when the entry file cannot be read, as all they could report is that one cause. */
  readonly runsOnUnreadable?: boolean;
  check(skill: Skill, options: Options): Iterable<Diagnostic>;
}

export interface CatalogRule<Digest = unknown, Options = unknown> extends RuleInfo<Options> {
  readonly kind: "catalog";
  /** Small, plain data: one is kept for every skill of the run. Undefined leaves the skill out. */
  digest(skill: Skill): Digest | undefined;
  check(entries: readonly CatalogEntry<Digest>[], options: Options): Iterable<PlacedDiagnostic>;
}

export interface SuppressionRule extends RuleInfo<unknown> {
  readonly kind: "suppression";
  check(suppression: SuppressionOutcome): Iterable<Diagnosis>;
}

export type Rule = SkillRule | CatalogRule | SuppressionRule;
export type RuleSet = Readonly<Record<string, Rule>>;

export function skillRule<Options>(rule: Omit<SkillRule<Options>, "kind">): SkillRule<Options> {
  return { kind: "skill", ...rule };
}

export function catalogRule<Digest, Options>(
  rule: Omit<CatalogRule<Digest, Options>, "kind">,
): CatalogRule<Digest, Options> {
  return { kind: "catalog", ...rule };
}

export function suppressionRule(rule: Omit<SuppressionRule, "kind">): SuppressionRule {
  return { kind: "suppression", ...rule };
}

/** Gives a schema the text that `explain` and editors show for it. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

/** A numeric rule option. */
export function threshold(value: number, description: string): z.ZodMiniType<number, number | undefined> {
  return described(z._default(z.number().check(z.gte(0)), value), description);
}

export function placeOf(file: TextFile, span: Span): Place {
  return { file: file.path, ...file.lines.rangeOf(span) };
}
