import type { Datum } from "../../../skill/facts/datum.ts";
import { basename, child } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import { cannotRun, check } from "../checks/build.ts";
import { pathsIn } from "../checks/script.ts";
import type { CaseDetails, StatedCheck } from "../details.ts";
import type { SuiteScript } from "../runnable/types.ts";
import { NEEDS_MCP } from "./case-details.ts";
import { contentsOf } from "./case-inputs.ts";
import { PASSING_REWARD, taskGrader } from "./skillgrade-details.ts";

const VERIFIERS = ["tests", "verifier"];
const SOLUTIONS = ["solution", "oracle"];
const NOT_INPUTS =
  /^(?:task\.(?:toml|md)|instruction\.md|readme\.md|tests|verifier|solution|oracle|prompts|steps|skills|environment|dockerfile|docker-compose\.ya?ml)$/i;
const CONTAINER_PATH =
  /(?<![\w./*})~-])\/(?:logs|tests|verifier|solution|oracle|app|root|workspace|outputs?|data)(?![\w.-])/;

/** The script called `name` in the first of these folders that has one, with that folder. */
function scriptIn(repo: Repo, folder: string, holders: readonly string[], name: string): SuiteScript | undefined {
  const to = holders.find((holder) => repo.stat(child(folder, `${holder}/${name}`)));
  return to === undefined ? undefined : { command: `bash ${to}/${name}`, inputs: [{ to, from: child(folder, to) }] };
}

function needsContainer(repo: Repo, { command, inputs }: SuiteScript): boolean {
  const paths = inputs.flatMap((input) =>
    "from" in input ? [input.from, ...repo.list(input.from).map(({ name }) => child(input.from, name))] : [],
  );
  const scripts = paths.filter((path) => /\.(?:sh|py|[cm]?[jt]s)$/.test(path)).map((path) => repo.open(path).text);
  return [command, ...scripts].some((code) => CONTAINER_PATH.test(code.replace(/^\s*#.*/gm, "")));
}

function verifier(repo: Repo, folder: string, command: string): StatedCheck {
  const tops = new Set([
    ...VERIFIERS,
    ...pathsIn(command).flatMap(({ path, isRun }) => (isRun ? path.split("/", 1) : [])),
  ]);
  const script = {
    command,
    inputs: [...tops].map((to) => ({ to, from: child(folder, to) })).filter(({ from }) => repo.stat(from)),
  };
  const text = `\`${command}\` rewards the workspace`;
  return needsContainer(repo, script)
    ? cannotRun(text, "its verifier needs the paths of a container")
    : check(text, { type: "script", script, score: "reward" });
}

/** A step's own verifier, or else the task's. Only the last can run, as checks come after the last turn. */
function stepChecks(repo: Repo, folder: string, steps: readonly string[]): StatedCheck[] {
  return steps.map((step, at) => {
    const text = `The verifier of step ${basename(step)}`;
    if (at < steps.length - 1) return cannotRun(text, "it can be checked only after the last turn");
    const [holder, other] = [step, folder].filter((one) => repo.stat(child(one, "tests")));
    if (other !== undefined) return cannotRun(text, "its tests are laid over those of the task");
    const script = holder === undefined ? undefined : scriptIn(repo, holder, VERIFIERS, "test.sh");
    return holder && script ? verifier(repo, holder, script.command) : cannotRun(text, "it has no test.sh");
  });
}

/** `steps` are the folders of a multi-step task, which has a prompt for each. */
export function harborDetails(
  repo: Repo,
  folder: string,
  settings: Datum | undefined,
  prompts: readonly string[],
  steps: readonly string[],
): CaseDetails {
  const graders = settings?.all("graders") ?? [];
  const own = scriptIn(repo, folder, VERIFIERS, "test.sh");
  const checks =
    graders.length > 0
      ? graders.flatMap((grader) => taskGrader(repo, grader, (command) => verifier(repo, folder, command)))
      : [own ? verifier(repo, folder, own.command) : cannotRun("The task's verifier", "it has no test.sh")];
  const environment = settings?.get("environment");
  const dockerfile = repo.stat(child(folder, "environment/Dockerfile")) && `${basename(folder)}/environment/Dockerfile`;
  const solution = scriptIn(repo, folder, SOLUTIONS, "solve.sh");
  return {
    name: basename(folder),
    prompts,
    checks: steps.length > 0 ? stepChecks(repo, folder, steps) : checks,
    inputs: [folder, child(folder, "environment")].flatMap((holder) =>
      contentsOf(repo, holder, (name) => NOT_INPUTS.test(name)),
    ),
    seconds: settings?.get("agent")?.count("timeout_sec"),
    threshold: graders.length > 0 ? PASSING_REWARD : undefined,
    image: environment?.scalar("docker_image")?.text ?? dockerfile,
    solution: solution && !needsContainer(repo, solution) ? solution : undefined,
    obstacle: steps.some((step) => repo.stat(child(step, "workdir")))
      ? "a step brings files or a set-up of its own"
      : undefined,
    taskObstacle: environment?.all("mcp_servers").length ? NEEDS_MCP : undefined,
  };
}
