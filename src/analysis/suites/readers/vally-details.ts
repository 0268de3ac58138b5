import { keyedFact } from "../../../base/fact.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { ancestors, child, dirname } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import type { Skill } from "../../../skill/skill.ts";
import { assertion, skillUsed } from "../checks/build.ts";
import { scriptOf } from "../checks/script.ts";
import { vallyGrader } from "../checks/vally.ts";
import type { CaseDetails } from "../details.ts";
import { inherited, NEEDS_MCP } from "./case-details.ts";
import { mappedInput } from "./case-inputs.ts";
import { Includes } from "./includes.ts";

const environmentsIn = keyedFact((repo: Repo, folder) =>
  new Includes(repo).data(child(folder, ".vally.yaml"))?.get("environments"),
);

/** An environment is written in place, or is named in a `.vally.yaml` above the suite. */
function environmentOf(repo: Repo, written: Datum): Datum | undefined {
  if (written.isMap) return written;
  return [...ancestors(dirname(written.file.path))]
    .map((folder) => environmentsIn(repo, folder)?.get(written.text))
    .find(Boolean);
}

function obstacleIn(environment: Datum | undefined): string | undefined {
  if (!environment) return "its environment is not defined";
  if (environment.get("mcpServers")) return NEEDS_MCP;
  return environment.get("git") ? "it needs a checkout of a repository" : undefined;
}

export function vallyDetails(skill: Skill, root: Datum, stimulus: Datum, details: CaseDetails): Partial<CaseDetails> {
  const environments = [root, stimulus]
    .flatMap((holder) => holder.all("environment"))
    .map((one) => environmentOf(skill.repo, one));
  const all = (key: string): Datum[] => environments.flatMap((one) => one?.all(key) ?? []);
  const constraints = stimulus.get("constraints");
  return {
    ...inherited(details, root.get("config", "defaults")),
    checks: [
      ...[...stimulus.all("graders"), ...root.all("graders")].flatMap((grader) => vallyGrader(skill, grader)),
      ...stimulus.texts("rubric").map((text) => assertion(text)),
      ...[false, true].flatMap(
        (negated) =>
          constraints
            ?.texts(negated ? "reject_skills" : "expect_skills")
            .map((name) => skillUsed(skill, name, negated)) ?? [],
      ),
    ],
    inputs: all("files").map((entry) => mappedInput(skill, entry, [dirname(entry.file.path)])),
    setup: all("commands").map((command) => scriptOf(skill, command)),
    turns: constraints?.count("max_turns"),
    threshold: root.get("scoring")?.count("threshold"),
    taskObstacle: environments.map(obstacleIn).find(Boolean),
  };
}
