import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { Machine } from "../../../src/analysis/hosts/machine.ts";
import { openProject } from "../../../src/engine/open.ts";
import { examine } from "../../../src/features/doctor/examine.ts";
import { Inventory } from "../../../src/features/doctor/inventory.ts";
import { diskTree } from "../../../src/skill/disk-tree.ts";
import { inJail, isInstalled } from "../../support/agents/jail.ts";
import { PLANTED_SKILLS } from "../../support/agents/real-agents.ts";
import { writeFiles } from "../../support/cli.ts";
import { HOMES } from "./homes.ts";
import { machine } from "./support.ts";

const COMMANDS = {
  "claude-code": "claude -p",
  codex: "codex exec --skip-git-repo-check",
  "gemini-cli": "GEMINI_CLI_TRUST_WORKSPACE=true gemini",
  opencode: "OPENCODE_DISABLE_MODELS_FETCH=1 opencode run --pure --title test",
  "copilot-cli": "COPILOT_MODEL=gpt-4.1 copilot --no-ask-user --no-auto-update",
  pi: "pi -p --approve --offline",
};
const REPOSITORY = {
  "app/.git/HEAD": "ref: refs/heads/main\n",
  "app/.git/objects/.keep": "x",
  "app/.git/refs/.keep": "x",
};

function stringsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
}

/** Every entry of a request's listing, in any host's format, by name. */
function entriesIn(body: string): [string, string][] {
  const text = stringsIn(JSON.parse(body)).join("\n");
  const elements = text.matchAll(/<skill>\s*<name>(.*)<\/name>\s*<description>(.*)<\/description>/g);
  const lines =
    /skills are available for use with the Skill tool:\n\n(.*?)\n\n/s
      .exec(text)?.[1]
      .matchAll(/^- (\S+?)(?: \(\S+\))?(?:: (.*))?$/gm) ?? [];
  const files = text.matchAll(/^- (\S+): (.*?) ?\(file: /gm);
  const rest = /\(invoke by name\): (.*)/.exec(text)?.[1].split(", ") ?? [];
  return [
    ...[...elements, ...lines, ...files].map(([, name, description = ""]): [string, string] => [name, description]),
    ...rest.map((name): [string, string] => [name, ""]),
  ];
}

/** Adds to the made-up user's settings, which lead to the scripted model. Their choice of Claude model is left out. */
function besideSettings(root: string, files: Record<string, unknown>) {
  const merged = Object.entries(files).map(([file, content]) => {
    if (!fs.existsSync(path.join(root, file))) return [file, content];
    const before = fs.readFileSync(path.join(root, file), "utf8");
    if (file.endsWith(".toml")) return [file, `${before}\n${content}`];
    const model = file.includes(".claude/") ? { model: undefined } : {};
    return [file, JSON.stringify({ ...JSON.parse(before), ...model, ...JSON.parse(content as string) })];
  });
  return Object.fromEntries(merged);
}

describe.each(HOMES)("$host: $title", ({ host, files, env, cwd = "app", lists }) => {
  test("doctor knows what is listed", async () => {
    const { root } = machine(files);
    const here = new Machine(diskTree, `${root}/${cwd}`, `${root}/home`, env?.(root) ?? {});
    const inventory = new Inventory(here, await openProject({ cwd: here.cwd, config: false }));
    const listed = examine(here, inventory, host as never, true).subjects.filter(
      ({ outcome }) => outcome.status === "listed",
    );
    expect(Object.fromEntries(listed.map(({ outcome, shown }) => [outcome.name, shown]))).toEqual(lists);
  });

  test.skipIf(!isInstalled(host))("the real host lists the same", { timeout: 600_000 }, () =>
    inJail(
      host,
      () => ({ text: "Done." }),
      async ({ root, home, run, requests }) => {
        for (const file of Object.keys(PLANTED_SKILLS))
          fs.rmSync(path.dirname(path.join(home, file)), { recursive: true });
        const given = files(root);
        writeFiles(root, { ...REPOSITORY, ...besideSettings(root, given) });
        await run(["sh", "-c", `cd ../${cwd} && ${COMMANDS[host]}`], {
          input: "Hello",
          env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", ...env?.(root) },
        });
        const { body } = requests.findLast(({ tools }) => tools.length > 0);
        // The host's own skills are those that no file here names.
        const words = new Set(JSON.stringify(given).split(/\\n|[^\w-]/));
        const ours = entriesIn(body).filter(([name]) => words.has(name.replace(/^.*:/, "")));
        expect(Object.fromEntries(ours)).toEqual(lists);
      },
    ),
  );
});
