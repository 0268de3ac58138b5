import fs from "node:fs";
import { expect, test } from "vitest";
import { diskTree } from "../../src/skill/disk-tree.ts";
import { absolute } from "../../src/skill/paths.ts";
import { steadyTree } from "../../src/skill/steady-tree.ts";
import { tempTree } from "../support/cli.ts";

test("a real path that is worked out from listings is the disk's", () => {
  const root = absolute(tempTree({ "tides/ports/dover.md": "x", "elsewhere/leith.md": "x" }));
  fs.symlinkSync("tides", `${root}/alias`);
  fs.symlinkSync("../../elsewhere/leith.md", `${root}/tides/ports/leith.md`);
  fs.symlinkSync("gone.md", `${root}/tides/ports/dangling.md`);
  const steady = steadyTree(diskTree);
  const paths = ["", "/tides", "/tides/ports", "/alias", "/alias/ports"].flatMap((folder) => [
    `${root}${folder}/absent`,
    ...steady.list(root + folder).map(({ name }) => `${root}${folder}/${name}`),
  ]);
  expect(paths).toContain(`${root}/alias/ports/dover.md`);
  expect(paths.map(steady.realPath)).toEqual(paths.map(diskTree.realPath));
});
