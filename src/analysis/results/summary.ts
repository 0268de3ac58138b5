import type { NotRun } from "../suites/runnable/types.ts";
import type { Arm } from "./types.ts";

// What `evals run` records for committing. It holds none of an agent's work, and is enough for every figure of a report.

export const SUMMARY_FILE = "summary.json";
export const STATE_FILE = "run.json";
export const SUMMARY_VERSION = 1;

/** Completion is from 0 to 1, and the others from 0 to 2. They are never summed. */
export type StepScore = readonly [completion: number, correctness: number, execution: number];

interface RecordedTrial {
  /** From 1. The run's files are in `run-TRIAL`. */
  readonly trial: number;
  /** Why it has no result, after every retry: an outage of the agent or of a grader. It counts for nothing else. */
  readonly error?: string | undefined;
  /** How many outages came before the last try. */
  readonly retries?: number | undefined;
  readonly tokens?: number | undefined;
  readonly seconds?: number | undefined;
  readonly usd?: number | undefined;
}

export interface RecordedTaskRun extends RecordedTrial {
  readonly arm: Arm;
  /** The weighted score, from 0 to 1, of the checks that are not about the skill. Absent if too few were decided. */
  readonly score?: number | undefined;
  /** What the uncertain checks would add to it, if they all passed. */
  readonly doubt?: number | undefined;
  readonly passed?: boolean | undefined;
  /** A letter for each of the case's checks: `p` passed, `f` failed, `?` uncertain, `-` not graded in this run. */
  readonly verdicts?: string | undefined;
  /** It failed because it used up the case's own limit. */
  readonly overLimit?: boolean | undefined;
  /** Whether the skill was seen to load. Absent for a run with no skill. */
  readonly loaded?: boolean | undefined;
  /** The skill's files that it read or ran, in the order of first use. */
  readonly reads?: readonly string[] | undefined;
  /** Those of `reads` that it first read after it had begun the work. Like the next three, only with the skill. */
  readonly late?: readonly string[] | undefined;
  /** Those of `late` after which it wrote a file, or ran a command, for a second time. */
  readonly redone?: readonly string[] | undefined;
  /** The skill's files and folders that a search or a wildcard went through; `.` for all of it. */
  readonly searched?: readonly string[] | undefined;
  /** The scripts that it wrote and ran, and that another run wrote too. Alike ones have the same name. */
  readonly helpers?: readonly string[] | undefined;
  /** One for each of the case's steps; null where the judge was uncertain. */
  readonly steps?: readonly (StepScore | null)[] | undefined;
  /** It was run to see whether a case's fall repeats, and stays out of the gain. */
  readonly recheck?: boolean | undefined;
}

export interface RecordedTask {
  /** Its files are in `eval-ID`. */
  readonly id: string;
  /** Of all that the case is: prompts, inputs and checks. */
  readonly hash: string;
  readonly checks: readonly { readonly text: string; readonly aboutSkill?: boolean | undefined }[];
  readonly steps?: readonly string[] | undefined;
  readonly runs: readonly RecordedTaskRun[];
}

export interface RecordedTriggerRun extends RecordedTrial {
  readonly fired?: boolean | undefined;
  /** The first other skill that loaded. */
  readonly takenBy?: string | undefined;
}

export interface RecordedTrigger {
  readonly id: string;
  readonly hash: string;
  /** Its start. */
  readonly prompt: string;
  readonly shouldFire: boolean;
  readonly runs: readonly RecordedTriggerRun[];
}

export interface RunSummary {
  readonly format: "skill-doctor-run";
  readonly version: typeof SUMMARY_VERSION;
  /** `hash` is of its installed files, and `suiteHash` of all its cases, run or not. */
  readonly skill: { readonly name: string; readonly hash: string; readonly suiteHash: string };
  /** `model` is the one that was asked for, and `modelSeen` the one that the agent named. */
  readonly agent: {
    readonly id: string;
    readonly version?: string | undefined;
    readonly model?: string | undefined;
    readonly modelSeen?: string | undefined;
    /** A hash of an `--agent-command`. */
    readonly command?: string | undefined;
  };
  readonly judge?: string | undefined;
  readonly baseline:
    | { readonly kind: "no-skill" | "none" }
    | { readonly kind: "ref"; readonly ref: string; readonly commit: string; readonly hash: string };
  readonly startedAt: string;
  /** Whether the number of trials depended on the results, which calls for wider intervals. */
  readonly adaptive: boolean;
  /** Only some cases were asked for, so it does not stand for the suite. */
  readonly partial?: boolean | undefined;
  /** Each task told the agent to read the skill. */
  readonly forced?: boolean | undefined;
  /** Why trials are still owed, as a clause. Absent once the run is finished. */
  readonly unfinished?: string | undefined;
  /** The agent never reported a step, so nothing is known of what it loaded or read. */
  readonly untraced?: boolean | undefined;
  /** The types of event that an `--agent-command` reported in any run. */
  readonly reported?: readonly string[] | undefined;
  /** All that it cost, the harness's test, retries and judging included. */
  readonly spent: { readonly runs: number; readonly tokens?: number | undefined; readonly usd?: number | undefined };
  /** The installed files, less SKILL.md. */
  readonly files: readonly string[];
  readonly tasks: readonly RecordedTask[];
  readonly triggers: readonly RecordedTrigger[];
  readonly notRun: readonly NotRun[];
  /** Whole sentences. */
  readonly notes: readonly string[];
}
