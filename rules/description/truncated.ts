import { excerpt, field, skillRule } from "../../src/kit.ts";
import { type Truncation, truncation } from "./lib/truncation.ts";

const HOW: Record<Truncation, string> = {
  ellipsis: "was cut off at",
  unclosed: "stops inside a bracket or a quotation, at",
  dangling: "stops in mid-sentence, at",
  limit: "was cut to the most that the format allows, at",
};

export default skillRule({
  summary: "Finish the description: what was cut off is lost to the model that chooses the skill.",
  severity: "warning",

  *check(skill) {
    const kind = truncation(skill);
    const description = field(skill, "description");
    if (!kind || !description) return;
    // The end is taken after masking, as a cut secret would no longer be recognised.
    const end = excerpt(description.text, Number.POSITIVE_INFINITY).split(" ").slice(-5).join(" ").slice(-60);
    yield {
      at: description.span,
      subject: "description",
      message: `The description ${HOW[kind]} "${end}", so the model chooses the skill without the rest`,
      help: "Restore the end from the skill's source, or finish the sentence. Keep the part that says when to use the skill.",
    };
  },
});
