import { expect, test } from "vitest";
import { exportLines } from "../../../src/features/evals-export/print.ts";

test("a case that is exported as a task is not listed as left out for being a trigger too", () => {
  const notExported = ["both", "only"].map((id) => ({ kind: "trigger", case: id, reason: "it tests triggering" }));
  const lines = [...exportLines({ skill: "tides", path: "out", tasks: ["both"], notExported, notes: [] })];
  expect(lines).toContain("    the trigger test of both, only");
});
