import type { ChalkInstance } from "chalk";
import type { Lines } from "../base/text/span.ts";
import type { CatalogListing } from "../engine/listings.ts";
import type { Report } from "../engine/report.ts";
import type { RuleSet } from "../skill/rule.ts";

export interface ReportContext {
  readonly command: "lint" | "gate" | "assess";
  readonly rules: RuleSet;
  readonly color: ChalkInstance;
  /** The name of the working folder. */
  readonly folder: string;
  /** Columns to fit text in. */
  readonly width: number;
  /** Show every finding in full, however many there are. */
  readonly verbose: boolean;
  /** Show info on a tree, where it is otherwise only counted. */
  readonly info: boolean;
  /** Only some rules were asked for, so all their findings are shown. */
  readonly narrowed: boolean;
  /** Show what each target makes of each skill. */
  readonly matrix: boolean;
  /** A rule's options outside any override; undefined if it is off. */
  optionsOf(id: string): unknown;
  /** What each host would list of each catalog. */
  listings(): CatalogListing[];
  /** A reported file's lines with secrets masked, or undefined if it has no text to show. */
  source(file: string): Lines | undefined;
}

/** Yields its text in pieces, so that a huge report is never one string. */
export type Format = (report: Report, context: ReportContext) => Iterable<string>;
