import { bodyLines, linesOver } from "../../src/analysis/split/excess.ts";
import { formatCount } from "../../src/base/text/wording.ts";
import { body, skillRule, threshold, z } from "../../src/kit.ts";
import { adviceFor } from "./lib/largest-sections.ts";

export default skillRule({
  summary: "Keep the body under 500 lines: all of it is loaded on every use.",
  severity: "warning",
  options: z.strictObject({ max: threshold(500, "The body must have fewer lines than this.") }),

  *check(skill, { max }) {
    const { lines } = skill.entry;
    const first = lines.lineAt(body(skill).start);
    const count = bodyLines(skill);
    if (count < max) return;
    yield {
      at: lines.spanOf(first + Math.max(0, max - 1)),
      subject: "body",
      size: count,
      message: `The body has ${formatCount(count)} lines, all loaded on every use; keep it under ${formatCount(max)}`,
      help: adviceFor(skill.entry, linesOver(skill, max)),
    };
  },
});
