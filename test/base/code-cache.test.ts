import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { runWithCodeCache, saveCodeCache } from "../../src/base/runtime/code-cache.ts";
import { BIN, tempTree } from "../support/cli.ts";

const given = vi.hoisted(() => ({ cachedData: undefined as unknown }));

// V8 may crash on a damaged cache, or may not, so the test looks at what V8 is given.
vi.mock("node:vm", async (original) => {
  const { Script } = await original<typeof import("node:vm")>();
  class Watched extends Script {
    constructor(source: string, options: import("node:vm").ScriptOptions) {
      super(source, options);
      given.cachedData = options.cachedData;
    }
  }
  return { default: { Script: Watched } };
});

function cachedBundle(): { isCacheUsed: () => boolean; cache: string } {
  const root = tempTree({ "bundle.cjs": "//stamp\nmodule.exports = [1, 2, 3].map((one) => one * 2);" });
  const isCacheUsed = (): boolean => {
    expect(runWithCodeCache(path.join(root, "bundle.cjs"))).toEqual([2, 4, 6]);
    saveCodeCache();
    return given.cachedData !== undefined;
  };
  expect(isCacheUsed()).toBe(false);
  const [name = ""] = fs.readdirSync(path.join(root, "cache"));
  return { isCacheUsed, cache: path.join(root, "cache", name) };
}

test.each<[string, (sound: Buffer) => Buffer]>([
  ["zeros in its middle", (sound) => sound.fill(0, 100, 200)],
  ["one flipped bit", (sound) => sound.fill(sound.readUInt8(150) ^ 1, 150, 151)],
  ["its end cut off", (sound) => sound.subarray(0, -16)],
  ["nothing in it", () => Buffer.alloc(0)],
  ["only zeros in it", (sound) => sound.fill(0)],
])("a code cache with %s never reaches V8, and is written again", (_, damage) => {
  const { isCacheUsed, cache } = cachedBundle();
  fs.writeFileSync(cache, damage(fs.readFileSync(cache)));
  expect([isCacheUsed(), isCacheUsed()]).toEqual([false, true]);
});

test("a Node without crc32 comes to the same checksum", () => {
  const { isCacheUsed } = cachedBundle();
  const { crc32 } = zlib;
  Object.defineProperty(zlib, "crc32", { value: undefined });
  onTestFinished(() => void Object.defineProperty(zlib, "crc32", { value: crc32 }));
  expect(isCacheUsed()).toBe(true);
});

test("this Node knows every V8 flag that the command sets", () => {
  const { status, stderr } = spawnSync(process.execPath, [BIN, "--version"], { encoding: "utf8" });
  expect([status, stderr]).toEqual([0, ""]);
});
