import { stringify } from "yaml";
import { UsageError } from "../../base/errors.ts";
import { listOf } from "../../base/text/wording.ts";
import { child, dirname, relative } from "../../skill/paths.ts";
import { type Place, shellWord } from "./invocation.ts";
import { presentText, type Setup } from "./setup.ts";
import { installOf } from "./workflow-install.ts";

/** The agents that can sign in from one secret. */
const AGENTS = new Map([
  ["claude-code", { npmPackage: "@anthropic-ai/claude-code", secret: "ANTHROPIC_API_KEY" }],
  ["codex", { npmPackage: "@openai/codex", secret: "CODEX_API_KEY" }],
  ["gemini-cli", { npmPackage: "@google/gemini-cli", secret: "GEMINI_API_KEY" }],
]);

const IN_QUEUE = "github.event_name == 'merge_group'";
/** A merge queue has no labels. What enters it has passed this check as a pull request. */
const APPROVED = `${IN_QUEUE} || contains(github.event.pull_request.labels.*.name, 'gate-policy-approved')`;
/** Fixed, so that the number of runs follows from the number of cases. */
const TRIALS = 3;
const MOST_RUNS = 1000;

/** The lines of a step that starts skill-doctor, given as the Action's inputs and as a command's arguments. */
type Step = (inputs: string[], args: string) => string[];

export function secretFor(agent: string): string | undefined {
  return AGENTS.get(agent)?.secret;
}

function evalSteps(agent: string, step: Step): string[] {
  const known = AGENTS.get(agent);
  if (!known)
    throw new UsageError(`--agent takes ${listOf([...AGENTS.keys()], "or")} here. For another, see docs/ci.md.`);
  return [
    `- run: npm install --global ${known.npmPackage}`,
    "- name: Run the evals of the changed skills against the base",
    `  # A task takes ${2 * TRIALS} runs and a trigger prompt ${TRIALS}. \`evals run --dry-run\` gives the likely cost.`,
    "  # The machine is thrown away, and is the sandbox. Outside a merge queue a fork gets no secret, so its author commits the summary.",
    `  if: ${IN_QUEUE} || github.event.pull_request.head.repo.full_name == github.repository`,
    "  env:",
    `    ${known.secret}: \${{ secrets.${known.secret} }}`,
    ...step(
      ["command: evals", `agent: ${agent}`, `trials: ${TRIALS}`, `max-runs: ${MOST_RUNS}`],
      `evals run --since "$BASE" --against "$BASE" --agent ${agent} --no-sandbox --trials ${TRIALS} --max-runs ${MOST_RUNS} --yes`,
    ),
  ];
}

/** With no `action`, the workflow installs skill-doctor. Its steps start at the top, where GitHub's paths do. */
export function workflowSetup(place: Place, config: string, chosen: { action?: string; agent?: string }): Setup {
  const { root, top = root } = place;
  const { action, agent } = chosen;
  const install = installOf(place);
  const ownConfig = dirname(config) === top ? [] : [relative(top, config)];
  const folder = root === top ? [] : [`./${relative(top, root)}`];
  const step: Step = (inputs, args) => {
    if (!action) {
      const scope = [...ownConfig.map((file) => `--config=${shellWord(file)}`), ...folder.map(shellWord)];
      return [`  ${stringify({ run: [install.program, args, ...scope].join(" ") }, { lineWidth: 0 }).trimEnd()}`];
    }
    const scope = [
      ...ownConfig.map((file) => `config: ${JSON.stringify(file)}`),
      ...folder.map((path) => `paths: ${JSON.stringify(path)}`),
    ];
    return [`  uses: ${action}`, "  with:", ...[...inputs, ...scope].map((input) => `    ${input}`)];
  };
  const steps = [
    "- uses: actions/checkout@v7",
    "  with:",
    "    fetch-depth: 0 # the gate needs the merge base",
    ...(action && !agent ? [] : ["- uses: actions/setup-node@v7", "  with:", "    node-version: 24"]),
    ...(action ? [] : install.steps),
    ...(agent
      ? evalSteps(agent, step)
      : ["# To run the changed skills' evals first: skill-doctor init --workflow --agent NAME"]),
    "- name: Gate the changed skills",
    ...step(
      [`approve-policy: \${{ ${APPROVED} }}`],
      `gate --since "$BASE" --format github \${{ (${APPROVED}) && '--approve-policy' || '' }}`,
    ),
  ];
  const base = "      BASE: ${{ github.event.merge_group.base_sha || format('origin/{0}', github.base_ref) }}";
  const lines = [
    "name: skill-doctor",
    "on:",
    "  pull_request:",
    "    types: [opened, synchronize, reopened, labeled, unlabeled]",
    "  merge_group:",
    "permissions:",
    "  contents: read",
    "jobs:",
    "  gate:",
    "    runs-on: ubuntu-latest",
    ...(action ? [] : ["    env:", base]),
    "    steps:",
    ...steps.map((line) => `      ${line}`),
  ];
  const path = child(top, ".github/workflows/skill-doctor.yml");
  const text = `${lines.join("\n")}\n`;
  const differs = (presentText(path)?.replaceAll("\r\n", "\n") ?? text) !== text;
  const kept = `It is not the workflow that would be written now. Check that it gates ${folder[0] ?? "the whole repository"}, or delete it and run this again.`;
  return { path, note: differs ? kept : action ? undefined : install.note, merge: (existing) => existing ?? text };
}
