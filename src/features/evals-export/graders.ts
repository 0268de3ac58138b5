import fs from "node:fs";
import type { Check, CheckTest } from "../../analysis/suites/runnable/types.ts";
import { packageFile } from "../../base/runtime/package.ts";
import { RANK_TABLE_FILE } from "../../base/text/tokens/format.ts";
import { absolute, ancestors, child, dirname, relative } from "../../skill/paths.ts";
import type { Repo } from "../../skill/repo.ts";
import { type ExportFile, type Files, fileAt, inputFile } from "./files.ts";

const ALWAYS = ["harbor-verifier.cjs", "THIRD-PARTY-LICENCES.txt"];
const FOR_A_JUDGE = ["servers.cjs", RANK_TABLE_FILE];
const RELATIVE_IMPORT = /\b(?:from|import|require)\s{0,9}\(?\s{0,9}["'](\.\.?\/[^"'\n]{1,300})["']/g;

const shipped = new Map<string, ExportFile>();

/** The runner's own grader, as the build bundled it. Each task gets the same objects, so they are stored once. */
export function ownGrader(needsJudge: boolean): Files {
  const names = [...ALWAYS, ...(needsJudge ? FOR_A_JUDGE : [])];
  for (const name of names.filter((one) => !shipped.has(one)))
    shipped.set(name, { content: fs.readFileSync(packageFile(`dist/${name}`)) });
  return new Map(names.map((name) => [`grader/dist/${name}`, shipped.get(name) as ExportFile]));
}

/** A check's test, and those within it. */
export function testsOf({ test }: Check): CheckTest[] {
  return test.type === "set" ? [test, ...test.checks.flatMap(testsOf)] : [test];
}

/** A module, the files that it imports by a relative path, and the `package.json` that says how each is read. */
function moduleFiles(repo: Repo, entry: string): Set<string> {
  const isFile = (path: string): boolean => repo.stat(path)?.kind === "file";
  const found = new Set([entry]);
  for (const path of found) {
    const imports = [...repo.open(path).text.matchAll(RELATIVE_IMPORT)].map(([, name = ""]) =>
      ["", ".js", ".json", "/index.js"].map((end) => absolute(dirname(path), name + end)),
    );
    const manifests = [...ancestors(dirname(path))].map((folder) => child(folder, "package.json"));
    for (const choices of [...imports, manifests]) found.add(choices.find(isFile) ?? entry);
  }
  return found;
}

/** The checks with every path made one from `tests/`, and the files at those paths. */
export function portableChecks(repo: Repo, checks: readonly Check[]): { checks: Check[]; files: Files } {
  const files: Files = new Map();
  const moduleAt = (path: string): string => `files/modules/${relative(repo.root, path)}`;
  const portable = (test: CheckTest): CheckTest => {
    if (test.type === "set") return { ...test, checks: test.checks.map(moved) };
    if (test.type === "script") {
      const inputs = test.script.inputs.map((input) => {
        const from = `files/${files.size + 1}`;
        files.set(from, inputFile(repo, input));
        return { to: input.to, from };
      });
      return { ...test, script: { ...test.script, inputs } };
    }
    if (test.type !== "javascript" || "body" in test.source) return test;
    for (const path of moduleFiles(repo, test.source.from)) files.set(moduleAt(path), fileAt(repo, path));
    return { ...test, source: { ...test.source, from: moduleAt(test.source.from) } };
  };
  const moved = (check: Check): Check => ({ ...check, test: portable(check.test) });
  return { checks: checks.map(moved), files };
}
