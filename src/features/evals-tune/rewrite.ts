import { yamlQuoted } from "../../analysis/hosts/syntax/quote.ts";
import { canonicalJson } from "../../analysis/suites/canonical.ts";
import { applyEdits } from "../../base/text/span.ts";
import type { Project } from "../../engine/project.ts";
import { field, frontmatter } from "../../skill/facts/frontmatter.ts";
import type { Skill } from "../../skill/skill.ts";
import { type Revision, revised } from "../revision/revise.ts";

/** What every parser reads as the same text without quotes. */
function isPlain(text: string): boolean {
  return /^\p{L}.* /u.test(text) && !/:(?: |$)| #/.test(text);
}

function otherFields(skill: Skill): string {
  const fields = [...frontmatter(skill).fields.values()].filter(({ key }) => key !== "description");
  return canonicalJson(fields.map(({ key, value }) => [key, value]));
}

/**
 * The skill with this description, which is one line, and every other byte as it was. Undefined if that would not be
 * valid YAML that reads as meant.
 */
export function withDescription(project: Project, skill: Skill, description: string): Revision | undefined {
  const { text, encoding } = skill.entry;
  const span = field(skill, "description")?.span;
  if (!span || encoding === "invalid" || encoding === "binary") return undefined;
  const wasQuoted = /["']/.test(text.charAt(span.start));
  const gap = text[span.start - 1] === ":" ? " " : "";
  for (const typed of [...(isPlain(description) && !wasQuoted ? [description] : []), yamlQuoted(description)]) {
    const edited = applyEdits(text, [{ ...span, text: gap + typed }]);
    const revision = revised(project, skill, new Map([[skill.location.entryName, edited]]));
    const readsBack = frontmatter(revision.skill).valid && field(revision.skill, "description")?.value === description;
    if (readsBack && otherFields(revision.skill) === otherFields(skill)) return revision;
  }
  return undefined;
}
