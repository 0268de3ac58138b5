import type { HostId } from "../../analysis/catalog/layouts.ts";
import type { Fate, ListingCost } from "../../analysis/catalog/listing.ts";
import type { Scope } from "../../analysis/hosts/machine.ts";
import type { Match } from "../route/rank.ts";

// The doctor's report, which is also its JSON. Paths start at the working folder or at `~`.

/** `hidden` loads but is kept from the model; `unseen` is never found. */
export type Status = "listed" | "hidden" | "dropped" | "shadowed" | "unseen";

/** By kind: the heading that it is printed under, and how much mending it helps. At 0 it was likely meant. */
export const PROBLEM_KINDS = {
  dropped: { heading: "Dropped", weight: 10 },
  "frontmatter-ignored": { heading: "Loaded without its frontmatter", weight: 9 },
  misnamed: { heading: "Misnamed", weight: 10 },
  "loose-file": { heading: "Loose files", weight: 9 },
  "too-deep": { heading: "Too deep", weight: 9 },
  link: { heading: "Links", weight: 8 },
  "dead-path": { heading: "Dead paths in a plugin", weight: 8 },
  ignored: { heading: "Passed over", weight: 8 },
  uninvocable: { heading: "Kept from both the model and you", weight: 8 },
  "wrong-folder": { heading: "In the wrong folder", weight: 4 },
  shadowed: { heading: "Shadowed", weight: 7 },
  "same-name": { heading: "Sharing a name", weight: 3 },
  budget: { heading: "Over the budget", weight: 6 },
  description: { heading: "Description not as written", weight: 5 },
  overlap: { heading: "Competing for the same prompts", weight: 2 },
  "no-trigger": { heading: "No word on when to use it", weight: 1 },
  "held-back": { heading: "Kept from the model, likely on purpose", weight: 0 },
  denied: { heading: "Listed, but refused when the model calls it", weight: 0 },
  copy: { heading: "Shadowed by an identical copy", weight: 0 },
} as const;

export type ProblemKind = keyof typeof PROBLEM_KINDS;

export interface Problem {
  readonly kind: ProblemKind;
  /** A lower-case clause. It names no host, so that hosts that agree are reported together. */
  readonly reason: string;
  /** What to do, as a sentence. Problems with one fix make one piece of advice. */
  readonly fix?: string | undefined;
}

export interface SkillOutcome {
  /** As the host knows it. */
  readonly name: string;
  /** Another name that invokes it. */
  readonly alias?: string | undefined;
  /** Its folder, or the file that is not in one. */
  readonly path: string;
  readonly scope: Scope;
  status: Status;
  problems: Problem[];
  shadowedBy?: string;
  /** For a listed skill: what the budget leaves of its entry, and what that costs on every call. */
  fate?: Fate;
  tokens?: number;
}

/** The steps from the disk to the model's choice, in order, by the way that a skill is lost at each. */
export const STAGES = {
  "not-found": "is not found",
  "not-loaded": "is not loaded",
  shadowed: "is shadowed",
  hidden: "is turned off or hidden",
  description: "loses the words that fit",
  outranked: "is outranked",
  "no-match": "does not fit the prompt",
  chosen: "would be chosen",
} as const;

export type Stage = keyof typeof STAGES;

/** How far one skill gets, for one prompt on one host. */
export interface Trace extends Pick<Problem, "reason" | "fix"> {
  readonly skill: string;
  readonly name: string;
  readonly stage: Stage;
  /** Its place in the ranking, from 1. */
  readonly rank?: number | undefined;
  /** The paths of the best skills above it. */
  readonly outrankedBy?: readonly string[];
}

export interface Answer {
  /** The path of the skill that would fire, if any is a clear fit. */
  readonly chosen: string | null;
  /** Best first. `shown` is what the model sees of the description. */
  readonly ranking: readonly (Match & { shown: string })[];
  /** The named skill. With none named, the one that would have been chosen had it not been lost. */
  readonly traces: readonly Trace[];
}

export interface HostReport {
  readonly id: HostId;
  readonly label: string;
  readonly version: string;
  readonly basis: "run" | "docs";
  /** It was asked for, or it has a folder in the project or the home folder. */
  readonly inUse: boolean;
  readonly roots: readonly { path: string; scope: Scope; exists: boolean }[];
  readonly skills: readonly SkillOutcome[];
  /** Absent where the host has none, or it is not documented. */
  readonly listing: Omit<ListingCost, "host"> | undefined;
  readonly notes: string[];
  /** With a prompt, on a host that has a model. */
  readonly answer?: Answer | undefined;
}

export interface Advice {
  readonly action: string;
  readonly hosts: readonly HostId[];
  readonly skills: readonly string[];
}

export interface DoctorReport {
  readonly schemaVersion: 1;
  readonly project: string;
  readonly home: string;
  readonly focus: string | undefined;
  readonly prompt: string | undefined;
  readonly hosts: readonly HostReport[];
  /** The paths of the skills that the model of a host in use cannot reach, on purpose or not. */
  readonly unreachable: readonly string[];
  /** The most helpful first. */
  readonly advice: readonly Advice[];
  readonly notices: readonly string[];
}

/** Each problem, with its host and its skill's path. */
export function problemsOn(hosts: readonly HostReport[]): (Problem & { id: HostId; path: string })[] {
  return hosts.flatMap(({ id, skills }) =>
    skills.flatMap(({ path, problems }) => problems.map((problem) => ({ id, path, ...problem }))),
  );
}
