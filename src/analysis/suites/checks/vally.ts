import type { Datum } from "../../../skill/facts/datum.ts";
import type { Skill } from "../../../skill/skill.ts";
import type { StatedCheck } from "../details.ts";
import { assertion, cannotRun, skillUsed, toolUsed, unknownType, weighted } from "./build.ts";
import { kindOf } from "./typed.ts";
import { writtenChecks } from "./written.ts";

function bothWays(config: Datum | undefined, read: (entry: Datum, negated: boolean) => StatedCheck): StatedCheck[] {
  return [false, true].flatMap(
    (negated) => config?.all(negated ? "disallowed" : "required").map((entry) => read(entry, negated)) ?? [],
  );
}

function toolCheck(entry: Datum, negated: boolean): StatedCheck {
  const one = toolUsed((entry.get("name") ?? entry).text, negated, { input: entry.scalar("command", "path")?.exact });
  return entry.keys.every((key) => ["name", "command", "path"].includes(key))
    ? one
    : cannotRun(one.text, "it has options that cannot be checked");
}

function checksOf(skill: Skill, grader: Datum): StatedCheck[] {
  const type = grader.get("type")?.text ?? "none";
  const config = grader.get("config");
  if (type === "skill-invocation") return bothWays(config, ({ text }, negated) => skillUsed(skill, text, negated));
  if (type === "tool-calls")
    return config?.get("sequence")
      ? [cannotRun(type, "it has options that cannot be checked")]
      : bothWays(config, toolCheck);
  // Without a prompt of its own, this grader judges the stimulus's rubric.
  if (type === "prompt") return config?.texts("prompt").map((text) => assertion(text)) ?? [];
  const kind = kindOf(type);
  if (!kind) return [unknownType(type)];
  return config
    ? writtenChecks(config, { skill, ignoreCase: kind.kind === "contains" }, kind)
    : writtenChecks(grader, { skill });
}

export function vallyGrader(skill: Skill, grader: Datum): StatedCheck[] {
  return weighted(checksOf(skill, grader), grader.count("weight") ?? 1);
}
