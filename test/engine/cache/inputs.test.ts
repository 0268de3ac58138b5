import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { filesBelow } from "../../../scripts/build/files.ts";
import { ROOT } from "../../support/cli.ts";

const OUTSIDE =
  /^import (?!type).*(?:"node:(?:fs|os|child_process)|\/(?:disk-tree|git|index-files)\.ts)|^(?!\s*(?:\/\/|\/?\*))[^"`\n]*(?:process\.(?:env|cwd)|Date\.now|new Date\(\)|Math\.random)/m;

/** Each, and why the cache need not know of it. */
const KNOWN = {
  "rules/body/lib/classifier.ts": "reads a file of the build",
  "src/analysis/assess/weigh.ts": "reads a file of the build",
  "src/analysis/hosts/settings/claude-code.ts": "serves `doctor` alone",
  "src/skill/disk-tree.ts": "is the tree",
  "src/skill/facts/markdown/parser.ts": "reads a variable that is in the key",
  "src/skill/steady-tree.ts": "lies between the disk and the tree that records",
};

test("a check sees the world only through its tree, where the cache records it", () => {
  const sources = ["rules", "src/analysis", "src/skill"]
    .flatMap((folder) => filesBelow(path.join(ROOT, folder), ".ts").map((file) => `${folder}/${file}`))
    // These make trees, and choose skills.
    .filter((file) => !file.startsWith("src/skill/git/") || /local-files|root|tracked/.test(file));
  const reaching = sources.filter((file) => OUTSIDE.test(fs.readFileSync(path.join(ROOT, file), "utf8")));
  expect(reaching.sort()).toEqual(Object.keys(KNOWN));
});
