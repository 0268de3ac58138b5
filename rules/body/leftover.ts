import {
  type Diagnostic,
  excerpt,
  field,
  isMarkdownPath,
  plural,
  type Skill,
  skillRule,
  type TextFile,
  textFiles,
} from "../../src/kit.ts";
import {
  conflictSpans,
  isScaffold,
  isUnwritten,
  scaffoldSpans,
  unwrittenPart,
} from "../../src/skill/facts/leftovers.ts";
import { relative } from "../../src/skill/paths.ts";
import { isSample } from "../../src/skill/samples.ts";

function* inDescription(skill: Skill): Generator<Diagnostic> {
  const description = field(skill, "description");
  if (!description) return;
  const { span: at, text } = description;
  // An unquoted `[TODO: …]` is a list, which has no text. Any other list is the fault of `frontmatter/schema`.
  const raw = skill.entry.text.slice(at.start, at.end);
  const typed = text.trim() || (isScaffold(raw) ? raw : "");
  const part = unwrittenPart(typed);
  if (isUnwritten(typed) || /^TODO\b[:-]/.test(typed)) {
    yield {
      at,
      message: "The description is still scaffold text, so no model will choose this skill",
      help: "Say what the skill does and when to use it.",
    };
  } else if (part) {
    yield {
      at,
      message: `The description still holds the scaffold text "${excerpt(part)}", which the model reads when it chooses a skill`,
      help: "Write what belongs there, or delete it.",
    };
  }
}

/** The pages that the agent is meant to read. A template's slots are there to be filled in. */
function references(skill: Skill): TextFile[] {
  return textFiles(skill).filter((file) => {
    if (file === skill.entry || !isMarkdownPath(file.path)) return false;
    const path = relative(skill.dir, file.path);
    return !isSample(path) && (/^references?\//.test(path) || skill.entry.text.includes(path));
  });
}

/** One finding, as a page that was never written is full of it. */
function* inReference(file: TextFile): Generator<Diagnostic> {
  const [at, ...others] = scaffoldSpans(file);
  if (!at) return;
  yield {
    file,
    at,
    subject: "scaffold",
    size: others.length + 1,
    message: `This reference still holds scaffold text${others.length > 0 ? `, in ${plural(others.length + 1, "place")}` : ""}, which the agent will read as guidance`,
    help: "Write what belongs here, or delete it. Delete the file if the skill does not need it.",
  };
}

export default skillRule({
  summary: "Finish the skill: remove scaffold text and merge conflict markers.",
  severity: "warning",

  *check(skill) {
    const pages = references(skill);
    yield* inDescription(skill);
    for (const at of scaffoldSpans(skill.entry)) {
      yield {
        at,
        message: "This is scaffold text, which the agent will read as an instruction",
        help: "Write the instructions that belong here, or delete it.",
      };
    }
    for (const file of pages) yield* inReference(file);
    for (const file of [skill.entry, ...pages]) {
      for (const at of conflictSpans(file)) {
        yield {
          file,
          at,
          message: "A merge conflict was left unresolved, so the agent gets both versions",
          help: "Keep one version, and delete the marker lines.",
        };
      }
    }
  },
});
