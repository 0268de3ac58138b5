import { mean } from "../../analysis/results/statistics.ts";
import type { SkillPlan } from "../evals-run/plan/plan.ts";
import { experimentFolder } from "../evals-run/record/experiment-folder.ts";
import { readJson } from "../evals-run/record/iterations.ts";
import { savedTrial } from "../evals-run/record/trial.ts";
import { listBelow } from "../evals-run/workspace/files.ts";
import { KIND } from "./agent-lab.ts";

/** What a run cost in the last ablation with this agent and model, if it said. Calls to the judge are not in it. */
export function lastPrice(plan: SkillPlan): number | undefined {
  const folder = experimentFolder(plan, KIND);
  const { files } = listBelow(folder, (name) => name === "outputs", []);
  const costs = [...files.keys()]
    .filter((path) => path.endsWith("/trial.json"))
    .flatMap((path) => savedTrial.safeParse(readJson(folder, path)).data?.trace?.usd || []);
  return costs.length > 0 ? mean(costs) : undefined;
}
