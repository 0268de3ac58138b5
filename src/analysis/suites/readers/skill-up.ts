import type { Datum } from "../../../skill/facts/datum.ts";
import { writtenChecks } from "../checks/written.ts";
import { withDetails } from "../details.ts";
import { assertionsOf, readCase } from "./case.ts";
import type { Includes } from "./includes.ts";
import { type SuiteContent, withDefaults } from "./reader.ts";

export function readSkillUp(root: Datum, includes: Includes): SuiteContent | undefined {
  const files = root.get("cases")?.get("files");
  if (!files) return undefined;
  // Its paths start from the skill's folder, which is above the suite's.
  const cases = files.items
    .flatMap((file) => includes.follow(file, [".", ".."]))
    .flatMap((node) => {
      const one = readCase(node);
      if (!one) return [];
      return withDetails(one, ({ checks }, skill) => ({
        checks: [
          ...checks,
          ...(node.get("judge") ? [] : root.all("judge")).flatMap((judge) => writtenChecks(judge, { skill })),
        ],
        obstacle: node.get("context")?.keys.length ? "it has a context that skill-up prepares" : undefined,
      }));
    });
  return { format: "skill-up", cases: withDefaults(cases, { assertions: root.all("judge").flatMap(assertionsOf) }) };
}
