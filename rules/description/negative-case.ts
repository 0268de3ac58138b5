import { englishDescription } from "../../src/analysis/description/wording.ts";
import { isManualOnly } from "../../src/analysis/hosts/summary.ts";
import { activation, skillRule } from "../../src/kit.ts";
import { truncation } from "./lib/truncation.ts";
import { vagueness } from "./lib/vague.ts";

export default skillRule({
  summary: "Say when not to use the skill, so that it stays out of neighbouring tasks.",
  severity: "info",

  *check(skill) {
    const description = englishDescription(skill);
    if (!description || activation(skill).boundary || isManualOnly(skill) || vagueness(skill)) return;
    if (truncation(skill)) return;
    yield {
      at: description.span,
      subject: "description",
      message: "The description never says when not to use the skill, so it may load for neighbouring tasks",
      help: 'If it does, name the nearest task that is not its job: "Not for X; use other-skill".',
    };
  },
});
