import type { SkillSummary } from "../engine/report.ts";

// What the server adds to the protocol. An editor may meet an older or a newer server, so only add to it.

export interface InitializationOptions {
  fixOnSave?: boolean;
  /** For the workspace's folders alone: a file opened from elsewhere does not share their trust. */
  allowPlugins?: boolean;
}

/** Takes `{ textDocument }`, and gives the `Summary` of its skill, or null. */
export const SUMMARY = "skill-doctor/summary";

/** The skill as in the JSON report, and its folder in full. */
export type Summary = SkillSummary & { dir: string };
