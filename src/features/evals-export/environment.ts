import type { SuiteScript, TaskCase } from "../../analysis/suites/runnable/types.ts";
import type { Repo } from "../../skill/repo.ts";
import { type ExportFile, type Files, inputFiles, under } from "./files.ts";
import { ARRIVED, CARRIED, ROOT_VARIABLE, WORKSPACE } from "./layout.ts";

// No text of a suite's is put in these scripts and Dockerfiles. Its commands and inputs are files beside them.

export const DEFAULT_IMAGE = "node:22-bookworm";
const NODE_IMAGE = "node:22-bookworm-slim";
const STAGE = "/opt/skill-doctor-case";
/** The checksums of the workspace before the agent starts. Its own time says when that was. */
const BEFORE = "/opt/skill-doctor-before";

const rooted = (path: string): string => `"\${${ROOT_VARIABLE}:-}${path}"`;

/** The one value of a suite's that a Dockerfile holds, so it must be no more than a name. */
export function isImageName(text: string): boolean {
  return /^[a-z\d][\w.:/@-]{0,400}$/.test(text) && !/(?:^|[/.])(?:docker|container)file(?:\.\w+)?$/i.test(text);
}

function script(...lines: string[]): ExportFile {
  const head = ["#!/bin/sh", "set -eu", 'here=$(cd "$(dirname "$0")" && pwd)'];
  return { content: `${[...head, ...lines].join("\n")}\n`, executable: true };
}

const ENTER = [`mkdir -p ${rooted(WORKSPACE)}`, `cd ${rooted(WORKSPACE)}`];

function placing(folder: string): string {
  return `if [ -d "$here/${folder}" ]; then cp -R "$here/${folder}/." .; fi`;
}

function running(folder: string, { mayFail }: SuiteScript): string[] {
  // 126 and up: the program could not be run at all.
  const excuse = mayFail ? ' || [ "$?" -lt 126 ]' : "";
  return [placing(`${folder}/files`), `sh -c "$(cat "$here/${folder}/command")" </dev/null${excuse}`];
}

function scriptFiles(repo: Repo, folder: string, { command, inputs }: SuiteScript): [string, ExportFile][] {
  return [[`${folder}/command`, { content: command }], ...under(`${folder}/files`, inputFiles(repo, inputs))];
}

function caseFiles(repo: Repo, { inputs, setup }: TaskCase): [string, ExportFile][] {
  const prepare = script(
    ...ENTER,
    placing("files"),
    ...setup.flatMap((one, at) => running(`setup-${at + 1}`, one)),
    `mkdir -p ${rooted("/opt")}`,
    `find . -type f -exec sha256sum {} + >${rooted(BEFORE)}`,
  );
  return under("case", [
    ["prepare.sh", prepare],
    ...under("files", inputFiles(repo, inputs)),
    ...setup.flatMap((one, at) => scriptFiles(repo, `setup-${at + 1}`, one)),
  ]);
}

const PREPARE = [`COPY case ${STAGE}`, `RUN sh ${STAGE}/prepare.sh && rm -rf ${STAGE}`];

function dockerfile(image: string, ...lines: string[]): ExportFile {
  return { content: `${[`FROM ${image}`, "USER root", ...lines, `WORKDIR ${WORKSPACE}`].join("\n")}\n` };
}

/** `environment/`: the inputs and the set-up, and nothing of the skill, the checks or the solution. */
export function agentEnvironment(repo: Repo, task: TaskCase, image: string): Files {
  return new Map([["Dockerfile", dockerfile(image, ...PREPARE)], ...caseFiles(repo, task)]);
}

/** The image in `tests/`. A suite's own graders need the agent's tools, and whatever the set-up installed. */
export function verifierEnvironment(repo: Repo, task: TaskCase, image: string | undefined): Files {
  const isSetUp = image !== undefined && task.setup.length > 0;
  const node = [`COPY --from=${NODE_IMAGE} /usr/local/bin/node /tests/node`, "RUN /tests/node --version"];
  const lines = [...(isSetUp ? PREPARE : []), "COPY . /tests", ...(image === undefined ? [] : node)];
  const test = script(
    'node="$here/node"',
    '[ -x "$node" ] || node=node',
    'exec "$node" "$here/grader/dist/harbor-verifier.cjs" "$here"',
  );
  return new Map([
    ["Dockerfile", dockerfile(image ?? NODE_IMAGE, ...lines)],
    ["test.sh", test],
    ...(isSetUp ? caseFiles(repo, task) : []),
  ]);
}

/** Without `solution`, one that does nothing, for an early turn. */
export function solutionFiles(repo: Repo, solution: SuiteScript | undefined): Files {
  if (!solution) return new Map([["solve.sh", script()]]);
  return new Map([
    ["solve.sh", script(...ENTER, ...running("script", solution))],
    ...scriptFiles(repo, "script", solution),
  ]);
}

/** Runs in the agent's container once it has ended, since a separate verifier cannot see the agent's logs. */
export const COLLECT = [
  "set -eu",
  `to=${rooted(CARRIED)} logs=${rooted("/logs/agent")} before=${rooted(BEFORE)}`,
  'rm -rf "$to" && mkdir -p "$to"',
  'for log in trajectory.json oracle.txt; do if [ -f "$logs/$log" ]; then cp "$logs/$log" "$to/"; fi; done',
  'cp "$before" "$to/before"',
  ...ENTER,
  'find . -type f -newer "$before" -print0 >"$to/touched"',
  `rm -rf ${ARRIVED} && : >${ARRIVED}`,
].join("\n");
