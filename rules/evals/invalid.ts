import { placeOf, plural, skillRule } from "../../src/kit.ts";
import { unreadablePaths } from "../../src/skill/facts/text-files.ts";
import { evalProblems } from "./lib/problems.ts";

const MOST_RELATED = 20;

export default skillRule({
  summary: "Keep suites runnable: they must parse, fit their schema and their runner, and not contradict themselves.",
  severity: "error",

  *check(skill) {
    for (const { at, other, repeats = [], message, help } of evalProblems(skill)) {
      if (at.file.problem && unreadablePaths(skill).has(at.file.path)) continue;
      const related = (other ? [other] : repeats.slice(0, MOST_RELATED)).map(({ file, span }) => ({
        ...placeOf(file, span),
        message: other ? "The other label" : "Also here",
      }));
      yield {
        file: at.file,
        at: at.span,
        subject: message,
        message: repeats.length > 0 ? `${message}; the same holds in ${plural(repeats.length, "more place")}` : message,
        help,
        ...(related.length > 0 && { related }),
        ...(repeats.length > 0 && { size: repeats.length + 1 }),
      };
    }
  },
});
