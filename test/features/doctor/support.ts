import path from "node:path";
import { HOST_IDS, LAYOUTS } from "../../../src/analysis/catalog/layouts.ts";
import { cli, tempTree, writeFiles } from "../../support/cli.ts";
import { skillMd } from "../../support/skills.ts";

const OPENCODE_SWITCHES = ["EXTERNAL_SKILLS", "CLAUDE_CODE", "CLAUDE_CODE_SKILLS"].map(
  (end) => `OPENCODE_DISABLE_${end}`,
);

/** A SKILL.md in `dir`, named for it, whose description is like no other's. */
export function skill(dir, fields = {}) {
  const name = dir.split("/").at(-1);
  return { [`${dir}/SKILL.md`]: skillMd({ name, description: `Use when asked for ${name}.`, ...fields }) };
}

/** A temporary `home` and a repository `app`. `files` may be a function of their parent folder. */
export function machine(files) {
  const root = tempTree({ "app/.git/HEAD": "ref", "home/.keep": "x" });
  writeFiles(root, typeof files === "function" ? files(root) : files);
  const unset = HOST_IDS.flatMap((id) => LAYOUTS[id].movedBy?.[0] ?? []);
  const usual = Object.fromEntries(
    [...unset, "SKILL_CHAR_BUDGET", "SLASH_COMMAND_TOOL_CHAR_BUDGET", ...OPENCODE_SWITCHES].map((name) => [name, ""]),
  );
  const run = (args = [], { cwd = "app", env = {} } = {}) =>
    cli(path.join(root, cwd), ["doctor", ...args], { env: { ...usual, HOME: path.join(root, "home"), ...env } });
  const report = (args = [], options = {}) => run([...args, "--format", "json"], options).json;
  return { root, run, report };
}

export function host(report, id) {
  return report.hosts.find((one) => one.id === id);
}

/** By path: the status, then the kind of each problem. */
export function outcomes(report, id) {
  return Object.fromEntries(
    host(report, id).skills.map(({ path, status, problems }) => [
      path,
      [status, ...problems.map(({ kind }) => kind)].join(" "),
    ]),
  );
}

/** Claude Code's plugins, installed from the marketplace `shop`. Each gives its `files`, and may give a `manifest` and an `entry`. */
export function installed(root, plugins, folder = "home/.claude/plugins") {
  const all = Object.entries<{ files: object; manifest?: object | string; entry?: object }>(plugins);
  const copyOf = (name) => `${folder}/cache/shop/${name}/1.0`;
  const records = all.map(([name]) => [
    `${name}@shop`,
    [{ scope: "user", installPath: `${root}/${copyOf(name)}`, version: "1.0" }],
  ]);
  const entries = all.flatMap(([name, { entry }]) => (entry === null ? [] : { name, source: `./${name}`, ...entry }));
  const shop = {
    source: { source: "github", repo: "example/shop" },
    installLocation: `${root}/${folder}/marketplaces/shop`,
    lastUpdated: "2026-01-01T00:00:00Z",
  };
  const files = all.flatMap(([name, { files, manifest = {} }]) => {
    const text = typeof manifest === "string" ? manifest : JSON.stringify({ name, ...manifest });
    const own = { ...files, ...(manifest && { ".claude-plugin/plugin.json": text }) };
    return Object.entries(own).map(([file, content]) => [`${copyOf(name)}/${file}`, content]);
  });
  return {
    ...Object.fromEntries(files),
    [`${folder}/installed_plugins.json`]: JSON.stringify({ version: 2, plugins: Object.fromEntries(records) }),
    [`${folder}/known_marketplaces.json`]: JSON.stringify({ shop }),
    [`${folder}/marketplaces/shop/.claude-plugin/marketplace.json`]: JSON.stringify({
      name: "shop",
      owner: { name: "Shop" },
      plugins: entries,
    }),
  };
}

export function turnedOn(...names) {
  return { enabledPlugins: Object.fromEntries(names.map((name) => [`${name}@shop`, true])) };
}
