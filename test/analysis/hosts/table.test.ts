import fs from "node:fs";
import { expect, test } from "vitest";
import { filesBelow } from "../../../scripts/build/files.ts";
import { TARGET_IDS } from "../../../src/skill/targets.ts";

const EACH = "src/analysis/hosts/each";

/** Where an id may be written outside its host's file, and why. */
const MAY_NAME_A_HOST = {
  "src/generated/": "the build writes it",
  "src/features/init/agent-hooks.ts": "it writes those hosts' own hook settings",
  "src/features/hook/": "it reads and answers those hosts' own payloads",
  "src/vscode/agents.ts": "it offers the runner's agents, without loading the runner",
  "src/analysis/split/stays.ts": "one host fills in arguments and runs commands, and only in SKILL.md",
  "src/features/evals-run/agents/each/": "it drives those hosts' own programs",
  "src/features/init/workflow.ts": "it installs those hosts in CI",
  "src/cli/run/route.ts": "it picks the listing to use when no target is chosen",
  "src/analysis/hosts/built-ins.ts": "it lists the names that each host ships",
  "src/analysis/hosts/upload.ts": "it holds what the one target that takes a zip asks of it",
  "src/analysis/hosts/settings/": "each file reads one host's own settings",
  "src/analysis/hosts/claude-plugins.ts": "it reads one host's installed plugins",
  "src/skill/plugins/": "it tells the hosts' manifests apart, below the layer that knows hosts",
  "src/features/audit/declared/documents.ts": "it marks a command that the usual host does not run",
  "rules/catalog/broken-reference.ts": "one host refuses a hand-off to a manual-only skill",
  "rules/catalog/manifest.ts": "what a manifest may hold is each host's own",
  "rules/catalog/lib/manifest-faults.ts": "the same",
  "rules/catalog/lib/left-out.ts": "the same",
  "rules/catalog/lib/not-offered.ts": "the same",
  "rules/frontmatter/allowed-tools.ts": "only one host acts on grants",
  "rules/frontmatter/invocation.ts": "it compares two hosts' switches",
  "rules/frontmatter/lib/": "it holds what those two rules know of them",
  "rules/assets/nested-skill.ts": "it words what two hosts do with a nested skill",
  "rules/frontmatter/schema.ts": "it quotes the specification",
};

test("the targets are the files of one folder", () => {
  expect(TARGET_IDS.map((id) => `${id}.ts`).sort()).toEqual(filesBelow(EACH, ".ts"));
});

test("no other code names a host by its id", () => {
  const id = new RegExp(
    `["'\`](?:${TARGET_IDS.join("|")})["'\`]|\\b(?:HOSTS|HOST_PROFILES|LAYOUTS|LISTING_FORMATS)\\.[a-z]`,
  );
  const naming = ["src", "rules"]
    .flatMap((folder) => filesBelow(folder, ".ts").map((file) => `${folder}/${file}`))
    .filter((file) => ![EACH, ...Object.keys(MAY_NAME_A_HOST)].some((allowed) => file.startsWith(allowed)))
    .filter((file) => id.test(fs.readFileSync(file, "utf8")));
  expect(naming).toEqual([]);
});
