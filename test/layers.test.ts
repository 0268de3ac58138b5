import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, tempTree } from "./support/cli.ts";

// biome.json enforces the layers. These tests keep its lists whole.

const LAYERS = [
  ["src/base"],
  ["src/skill"],
  ["src/analysis"],
  ["src/kit.ts", "rules/body"],
  ["src/engine", "src/published-kit.ts"],
  ["src/llm"],
  ["src/report"],
  ["src/features"],
  ["src/cli", "src/lsp", "src/testing", "src/index.ts"],
  ["src/vscode"],
];
const PLACES = LAYERS.flatMap((places, level) =>
  places.map((place) => ({ level, file: place.endsWith(".ts") ? place : `${place}/one.ts` })),
);

/** Those of the `[from, to]` imports that Biome refuses. */
function refused(imports) {
  const { vcs, ...config } = JSON.parse(fs.readFileSync(path.join(ROOT, "biome.json"), "utf8"));
  const files = { "biome.json": JSON.stringify(config) };
  const places = imports.map(([from, to]) => {
    const specifier = path.posix.relative(path.posix.dirname(from), to).replace(/^(?!\.)/, "./");
    files[from] = `${files[from] ?? ""}export type * from "${specifier}";\n`;
    return `${from},line=${files[from].split("\n").length - 1},`;
  });
  const biome = path.join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const { stdout } = spawnSync(process.execPath, [biome, "lint", "--reporter=github", "--max-diagnostics=none"], {
    cwd: tempTree(files),
    encoding: "utf8",
  });
  const lines = stdout.split("\n").filter((line) => line.includes("noRestrictedImports"));
  return imports.filter((_, index) => lines.some((line) => line.replaceAll("\\", "/").includes(places[index])));
}

test("everything in src belongs to a layer", () => {
  const entries = fs.readdirSync(path.join(ROOT, "src")).map((name) => `src/${name}`);
  expect(entries.filter((entry) => !LAYERS.flat().includes(entry))).toEqual(["src/generated"]);
});

test("exactly the upward imports are refused, types included", () => {
  const pairs = PLACES.flatMap((from) => PLACES.filter((to) => to !== from).map((to) => [from, to]));
  const files = (some) => some.map(([from, to]) => [from.file, to.file]);
  expect(refused(files(pairs))).toEqual(files(pairs.filter(([from, to]) => to.level > from.level)));
});

test("a family of rules imports its own lib and no other", () => {
  const foreign = [
    ["rules/body/essay.ts", "rules/assets/lib/graph.ts"],
    ["rules/body/lib/hedges.ts", "rules/assets/lib/graph.ts"],
  ];
  expect(refused([["rules/body/essay.ts", "rules/body/lib/hedges.ts"], ...foreign])).toEqual(foreign);
});

test("only the engine puts a check together", () => {
  const byHand = ["check-skill", "catalog", "suppress", "baseline"].flatMap((part) =>
    ["src/cli/one.ts", "src/features/one.ts"].map((from) => [from, `src/engine/${part}.ts`]),
  );
  expect(refused([["src/cli/one.ts", "src/engine/run.ts"], ...byHand])).toEqual(byHand);
});

test("no type reaches into another folder by `import()`, which Biome does not follow", () => {
  const sources = ["src", "rules"]
    .flatMap((top) => fs.readdirSync(path.join(ROOT, top), { recursive: true }).map((file) => path.join(top, file)))
    .filter((file) => file.endsWith(".ts"));
  const reaches = /(?:typeof |[:<] ?|\btype \w+ = )import\("\.\./;
  expect(sources.filter((file) => reaches.test(fs.readFileSync(path.join(ROOT, file), "utf8")))).toEqual([]);
});

test("only `evals` commands reach the code that starts an agent", () => {
  const commands = fs.readdirSync(path.join(ROOT, "src/cli/run")).map((name) => `src/cli/run/${name}`);
  const entryPoints = ["src/cli/main.ts", "src/index.ts"];
  const options = {
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    packages: "external",
  } as const;
  const { inputs } = buildSync({ ...options, entryPoints, outdir: "unused", logLevel: "silent" }).metafile;
  const reachesRunner = (start) => {
    const seen = new Set([start]);
    // A command's flags name the file that does its work, which is loaded only when that command runs.
    for (const file of seen) {
      for (const { path: next } of inputs[file]?.imports ?? []) {
        if (!(file.startsWith("src/cli/commands/") && commands.includes(next))) seen.add(next);
      }
    }
    return [...seen].some((file) => file.startsWith("src/features/evals-run/"));
  };
  const reaching = [...entryPoints, ...commands].filter(reachesRunner);
  expect(reaching).toContain("src/cli/run/evals-run.ts");
  expect(reaching.filter((file) => !file.startsWith("src/cli/run/evals-"))).toEqual([]);
  expect(reaching).not.toContain("src/cli/run/evals-report.ts");
});
