import { hasListedTrigger } from "../../src/analysis/description/activation.ts";
import { declinesPrompts, splitDescription } from "../../src/analysis/description/split.ts";
import { saysWhen } from "../../src/analysis/description/trigger.ts";
import { englishDescription } from "../../src/analysis/description/wording.ts";
import { isManualOnly } from "../../src/analysis/hosts/summary.ts";
import { activation, field, sections, skillRule } from "../../src/kit.ts";
import { unwrittenPart } from "../../src/skill/facts/leftovers.ts";
import { hintsAtOccasion } from "./lib/occasion.ts";
import { truncation } from "./lib/truncation.ts";
import { vagueness } from "./lib/vague.ts";

export default skillRule({
  summary: "Say in the description when to use the skill: nothing else is read before it is chosen.",
  severity: "warning",

  *check(skill) {
    const description = englishDescription(skill);
    if (!description || hasListedTrigger(skill) || isManualOnly(skill) || vagueness(skill)) return;
    if (truncation(skill) || unwrittenPart(description.text)) return;
    if (declinesPrompts(description.text) || hintsAtOccasion(splitDescription(description.text).claims)) return;
    const { entry } = skill;
    // One that ` #` cuts off is the fault of `frontmatter/lossy-value`.
    const { end } = description.span;
    if (saysWhen(entry.text.slice(end, entry.lines.spanOf(entry.lines.lineAt(end)).end))) return;
    const inBody = sections(entry).find(({ title }) =>
      /^(?:when to (?:use|apply|invoke|activate|load|run|trigger)(?! an? )|use this skill when|triggers?$)/i.test(
        title,
      ),
    );
    let help = 'Add the requests or situations that call for it, as in "Use when the user asks to …".';
    if (activation(skill).trigger && field(skill, "when_to_use")) {
      help = "Move `when_to_use` into the description: only Claude Code lists that field.";
    } else if (inBody) {
      help = `Move the gist of the section on line ${entry.lines.lineAt(inBody.start)} into the description, as "Use when …": the body is read only after the skill is chosen.`;
    }
    yield {
      at: description.span,
      subject: "description",
      message: "The description never says when to use the skill, so the model must guess when to load it",
      help,
    };
  },
});
