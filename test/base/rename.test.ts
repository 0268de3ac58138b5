import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { replaceFile } from "../../src/base/runtime/replace-file.ts";
import { tempTree } from "../support/cli.ts";

test.each([
  ["win32", "EPERM", 3, "new"],
  ["win32", "EBUSY", 3, "new"],
  ["win32", "EPERM", 100, "old"],
  ["win32", "ENOSPC", 1, "old"],
  ["linux", "EPERM", 1, "old"],
] as const)("on %s, a rename that meets %s %i times leaves the %s file", (platform, code, times, content) => {
  const root = tempTree({ "a.txt": "old" });
  const file = path.join(root, "a.txt");
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  const rename = vi.spyOn(fs, "renameSync");
  for (let left = times; left > 0; left--) {
    rename.mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  }
  if (content === "old") expect(() => replaceFile(file, "new")).toThrow(code);
  else replaceFile(file, "new");
  expect([fs.readFileSync(file, "utf8"), fs.readdirSync(root)]).toEqual([content, ["a.txt"]]);
});
