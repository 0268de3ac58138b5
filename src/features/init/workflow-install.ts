import { diskTree } from "../../skill/disk-tree.ts";
import { child, relative } from "../../skill/paths.ts";
import { foldersUpTo, LOCAL, type Place, shellWord } from "./invocation.ts";

/** How a workflow gets skill-doctor without the Action. */
export interface Install {
  readonly steps: readonly string[];
  /** From the repository's top. */
  readonly program: string;
  readonly note: string | undefined;
}

const COREPACK = "- run: corepack enable";
const NPM = ["- run: npm ci"];
const BUN = ["- uses: oven-sh/setup-bun@v2", "- run: bun install --frozen-lockfile"];
const BY_LOCKFILE = Object.entries({
  "package-lock.json": NPM,
  "npm-shrinkwrap.json": NPM,
  "pnpm-lock.yaml": [COREPACK, "- run: pnpm install --frozen-lockfile"],
  "yarn.lock": [COREPACK, "- run: yarn install --frozen-lockfile"],
  "bun.lock": BUN,
  "bun.lockb": BUN,
});

/** For a repository that is no npm package. skill-doctor is on no registry, so its owner says where it is. */
const FROM_VARIABLE: Install = {
  steps: [
    "- name: Install skill-doctor",
    "  env:",
    "    SOURCE: ${{ vars.SKILL_DOCTOR_SOURCE }}",
    "    npm_config_allow_git: root",
    "    npm_config_allow_remote: root",
    '  run: npm install --prefix "$RUNNER_TEMP/skill-doctor" "${SOURCE:?Set the repository variable SKILL_DOCTOR_SOURCE}"',
  ],
  program: `"$RUNNER_TEMP/skill-doctor/${LOCAL}"`,
  note: "There is no package.json, so set the repository variable SKILL_DOCTOR_SOURCE to a git URL or tarball of skill-doctor. Or delete the workflow, and pass --action.",
};

export function installOf({ root, top = root, invocation: { installedIn } }: Place): Install {
  const folders = foldersUpTo(root, top);
  const has = (folder: string, name: string): boolean => diskTree.stat(child(folder, name)) !== undefined;
  const owner = installedIn ?? folders.find((folder) => has(folder, "package.json"));
  if (owner === undefined || !folders.some((folder) => has(folder, "package.json"))) return FROM_VARIABLE;
  // A workspace has one lockfile, above its packages.
  const [{ folder, steps } = { folder: owner, steps: ["- run: npm install"] }] = foldersUpTo(owner, top).flatMap(
    (folder) => BY_LOCKFILE.filter(([name]) => has(folder, name)).map(([, steps]) => ({ folder, steps })),
  );
  return {
    steps: [...steps, ...(folder === top ? [] : [`  working-directory: ${JSON.stringify(relative(top, folder))}`])],
    program: shellWord(relative(top, child(owner, LOCAL))),
    note: installedIn
      ? undefined
      : "The workflow runs the project's own copy of skill-doctor: add it to devDependencies, or pass --action.",
  };
}
