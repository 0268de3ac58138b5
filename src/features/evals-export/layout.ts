import type { TaskCase } from "../../analysis/suites/runnable/types.ts";
import type { LlmSettings } from "../../engine/config/llm-settings.ts";

// What the exporter and the verifier that it ships agree on.

export const WORKSPACE = "/app";
/** Harbor carries this folder from the agent's container to the verifier's. */
export const CARRIED = "/logs/artifacts/skill-doctor";
/** Goes before every path of a container, so that a task's scripts can be run without one. */
export const ROOT_VARIABLE = "SKILL_DOCTOR_ROOT";
/** Set for each turn but the last, after which there is nothing to grade. */
export const EARLY_TURN = "SKILL_DOCTOR_EARLY_TURN";
/** Left in the workspace once the agent has ended. Harbor says nothing if it fails to bring the workspace over. */
export const ARRIVED = ".skill-doctor-collected";

/** `tests/case.json`. A path that was the engine's is from `tests/`. */
export interface ExportedCase {
  readonly version: 1;
  readonly task: TaskCase;
  readonly hash: string;
  /** `digest` is Harbor's own, of the copy that was written for `--skill`. */
  readonly skill: { readonly name: string; readonly hash: string; readonly suiteHash: string; readonly digest: string };
  readonly llm: LlmSettings;
  readonly votes: number;
}
