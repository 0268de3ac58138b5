import { tokensOver } from "../../src/analysis/split/excess.ts";
import { withLineFeeds } from "../../src/base/text/span.ts";
import { formatCount } from "../../src/base/text/wording.ts";
import { bodyTokens, skillRule, threshold, tokens, z } from "../../src/kit.ts";
import { body, lineOfToken } from "../../src/skill/facts/body.ts";
import { adviceFor } from "./lib/largest-sections.ts";

export default skillRule({
  summary: "Keep the body within 5,000 tokens: it is paid for on every use.",
  severity: "warning",
  options: z.strictObject({ max: threshold(5000, "The most tokens that the body may cost.") }),

  *check(skill, { max }) {
    const cost = bodyTokens(skill);
    if (cost <= max) return;
    const { entry } = skill;
    yield {
      at: entry.lines.spanOf(lineOfToken(skill, max)),
      subject: "body",
      // Git may check the file out with other line ends, which must not count as growth.
      size: entry.text.includes("\r") ? tokens(withLineFeeds(body(skill).text)) : cost,
      message: `The body costs ${formatCount(cost)} tokens on every use, and goes over its budget of ${formatCount(max)} here`,
      help: adviceFor(entry, tokensOver(skill, max)),
    };
  },
});
