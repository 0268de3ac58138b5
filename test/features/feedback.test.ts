import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readFeedback, saveNote, savePreference } from "../../src/features/feedback/feedback.ts";
import { tempTree } from "../support/cli.ts";

function iteration(content?) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  const folder = tempTree(content === undefined ? {} : { "feedback.json": text });
  const read = () => fs.readFileSync(path.join(folder, "feedback.json"), "utf8");
  return { folder, read, json: () => JSON.parse(read()), notes: (...ids) => readFeedback(folder, ids).notes };
}

test("a note comes back exactly, in a versioned file that skill-creator can read", () => {
  const { folder, json, notes } = iteration();
  expect(notes("1")).toEqual([]);
  saveNote(folder, "1", "  Too long.\n\t潮 ", "");
  expect(notes("1")).toEqual([{ case: "1", text: "  Too long.\n\t潮 " }]);
  expect(json()).toMatchObject({ version: 1, reviews: [{ run_id: "eval-1", feedback: "  Too long.\n\t潮 " }] });
});

test("the agentskills.io shape is read, and edited where it stands", () => {
  const { folder, json, notes } = iteration({ "eval-neap": "No units.", "eval-spring": "", "eval-gone": "Slow." });
  expect(notes("neap", "spring")).toEqual([
    { case: "neap", text: "No units." },
    { case: "eval-gone", text: "Slow." },
  ]);
  saveNote(folder, "neap", "Give metres.", "No units.");
  expect(json()).toEqual({ version: 1, "eval-neap": "Give metres.", "eval-spring": "", "eval-gone": "Slow." });
});

test("skill-creator's reviews keep their side and run, and all that is unknown stays", () => {
  const reviews = [
    { run_id: "eval-1-with_skill-run-2", feedback: "Wrong port.", mood: "cross" },
    { run_id: "eval-10-without_skill", feedback: "A guess." },
    "a stray remark",
  ];
  const { folder, json, notes } = iteration({ reviews, status: "complete", extra: { deep: [1] } });
  expect(notes("1", "10")).toEqual([
    { case: "1", arm: "with", trial: 2, text: "Wrong port." },
    { case: "10", arm: "without", text: "A guess." },
  ]);
  saveNote(folder, "1", "Mine.", "");
  savePreference(folder, { case: "1", trial: 2, prefers: "with" });
  expect(json()).toMatchObject({
    reviews: [...reviews, { feedback: "Mine." }],
    status: "complete",
    extra: { deep: [1] },
  });
  expect(readFeedback(folder, ["1"]).preferences).toEqual([{ case: "1", trial: 2, prefers: "with" }]);
});

test("words that the writer has not seen are kept, and those that it has can be cleared", () => {
  const { folder, notes } = iteration();
  saveNote(folder, "1", "From one window.", "");
  const both = saveNote(folder, "1", "From another.", "");
  expect(both).toBe("From one window.\n\nFrom another.");
  saveNote(folder, "1", "", both);
  expect(notes("1")).toEqual([]);
});

test.each([
  ['{"eval-1": "Half a thought",}', "comma"],
  ['{"version": 2}', "version 2"],
  ['{"reviews": "All fine"}', "not a list"],
])("%s is refused, and left as it is", (text, why) => {
  const { folder, read, notes } = iteration(text);
  expect(() => notes("1")).toThrow(why);
  expect(() => saveNote(folder, "1", "More.", "")).toThrow(why);
  expect(read()).toBe(text);
});

test.skipIf(process.platform === "win32")("a link is not followed", () => {
  const root = tempTree({ "other.json": '{"eval-1": "Private"}', "it/feedback.json": { symlink: "../other.json" } });
  expect(() => readFeedback(path.join(root, "it"), ["1"])).toThrow("not a regular file");
});
