import {
  type Diagnostic,
  excerpt,
  field,
  isMarkdownPath,
  markdown,
  plural,
  type Skill,
  type Span,
  skillRule,
  spanOf,
  type TextFile,
  textFiles,
  textOf,
} from "../../src/kit.ts";
import {
  conflictSpans,
  isScaffold,
  isUnwritten,
  scaffoldSpans,
  unwrittenPart,
} from "../../src/skill/facts/leftovers.ts";
import { enclosing } from "../../src/skill/facts/markdown/markdown.ts";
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

/** A note to the author that is all of a table's cell, follows a label, or opens in bold. */
const NOTE =
  /^(?:[^:"“`]{1,60}: )?\[TODO: [^\]]+\]\.?$|^TODO: |^\[(?:Add|Insert|Write) (?:your )?(?:content|instructions) here\]$/;

/** Scaffold text that does not simply open a paragraph. */
function notesIn(file: TextFile): Span[] {
  if (!/TODO|here\]/.test(file.text)) return [];
  const { all } = markdown(file);
  const notes = [...all("paragraph"), ...all("tableCell")].filter((node) => {
    const text = textOf(node).trim();
    if (!NOTE.test(text) || enclosing(node, "blockquote")) return false;
    if (node.children.some(({ type }) => type === "inlineCode")) return false;
    return !text.includes("TODO") || isScaffold(text.slice(text.indexOf("TODO")));
  });
  return notes.map(spanOf);
}

function scaffoldIn(file: TextFile): Span[] {
  const byStart = new Map([...notesIn(file), ...scaffoldSpans(file)].map((span) => [span.start, span]));
  return [...byStart.values()].sort((a, b) => a.start - b.start);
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
  const [at, ...others] = scaffoldIn(file);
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
    for (const at of scaffoldIn(skill.entry)) {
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
