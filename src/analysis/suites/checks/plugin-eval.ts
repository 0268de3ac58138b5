import type { Datum } from "../../../skill/facts/datum.ts";
import type { Skill } from "../../../skill/skill.ts";
import { isUnsupported, type StatedCheck } from "../details.ts";
import { namesOf } from "../find/names.ts";
import type { CheckTarget } from "../runnable/types.ts";
import {
  ANSWER,
  assertion,
  cannotRun,
  check,
  fileExists,
  fileTarget,
  matches,
  skillUsed,
  toolCall,
  toolUsed,
  unknownType,
  weighted,
} from "./build.ts";

const TARGETS: ReadonlyMap<string, CheckTarget> = new Map([
  ["last_message", ANSWER],
  ["trace", { of: "trace" }],
  ["files", { of: "written-paths" }],
]);

function regexCheck(fields: Datum, body: string): StatedCheck {
  const written = fields.get("target");
  const path = written?.scalar("path")?.text;
  const target = path === undefined ? TARGETS.get(written?.text ?? "last_message") : fileTarget(path);
  const pattern = fields.scalar("pattern")?.exact ?? body;
  const [match, count] = /^(?:contains|not_contains|count:(\d+))$/.exec(fields.get("match")?.text ?? "contains") ?? [];
  if (!target || !match) return cannotRun(pattern, "it has options that cannot be checked");
  const one = matches(target, pattern, fields.get("flags")?.text, match === "not_contains");
  return count === undefined || one.test.type !== "regex"
    ? one
    : { ...one, text: `${one.text} ${count} times`, test: { ...one.test, count: Number(count) } };
}

function callCheck(skill: Skill, fields: Datum): StatedCheck {
  const tool = fields.get("tool")?.text ?? "";
  const input = fields.scalar("input_match")?.exact;
  const most = fields.count("max");
  const least = most === 0 ? 0 : (fields.count("min") ?? 1);
  const one = most === 0 ? toolUsed(tool, true, { input }) : toolUsed(tool, false, { input, least, most });
  if (tool !== "Skill" || isUnsupported(one.test) || (least === 0 && most !== 0)) return one;
  // The pattern is a suite's, and so is not run here.
  const isOurs = input === undefined || namesOf(skill).some((name) => input.replaceAll("\\", "").includes(name));
  if (!isOurs) return cannotRun(one.text, "it is about another skill");
  return least > 1
    ? cannotRun(one.text, "it counts how often the skill loads")
    : skillUsed(skill, skill.folder, most === 0);
}

function orderCheck(fields: Datum): StatedCheck {
  const sides = [fields.get("before"), fields.get("after")];
  const tools = sides.map((side) => (side?.get("tool") ?? side)?.text ?? "");
  const [first, second] = tools.map((tool, at) => toolCall(tool, sides[at]?.scalar("input_match")?.exact)) as [
    ReturnType<typeof toolCall>,
    ReturnType<typeof toolCall>,
  ];
  const test = isUnsupported(first)
    ? first
    : isUnsupported(second)
      ? second
      : { type: "tool-order" as const, first, second };
  return { ...check(`The agent uses ${tools.join(" before ")}`, test), aboutSkill: tools.includes("Skill") };
}

function checkOf(skill: Skill, fields: Datum | undefined, body: string): StatedCheck {
  const type = fields?.get("type")?.text ?? "llm";
  if (!fields || type === "llm") {
    const criteria = body || (fields?.texts("criteria", "rubric", "prompt").join("\n") ?? "");
    const path = fields?.get("focus")?.scalar("path")?.text;
    return assertion(path === undefined ? criteria : `In the file ${path}: ${criteria}`);
  }
  if (type === "regex") return regexCheck(fields, body);
  if (type === "tool_used") return callCheck(skill, fields);
  if (type === "tool_order") return orderCheck(fields);
  if (type === "file_exists")
    return fileExists(fields.get("path")?.text ?? "", fields.get("exists")?.value === false, { written: true });
  return unknownType(type);
}

/** A grader is its fields, and in a page of its own the text after them. */
export function pluginGrader(skill: Skill, fields: Datum | undefined, body = ""): StatedCheck[] {
  const one = checkOf(skill, fields, body);
  return weighted(
    [fields?.get("arm")?.text === "with-only" ? { ...one, aboutSkill: true } : one],
    fields?.count("weight"),
  );
}
