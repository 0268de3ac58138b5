import { countShared } from "../../../base/text/collections.ts";
import type { Span } from "../../../base/text/span.ts";
import { termsOf } from "../../../base/text/words.ts";
import { body } from "../../../skill/facts/body.ts";
import { skillSpan } from "../../../skill/facts/frontmatter.ts";
import { spanOf } from "../../../skill/facts/markdown/markdown.ts";
import { sections } from "../../../skill/facts/markdown/sections.ts";
import { sentences } from "../../../skill/facts/sentences.ts";
import type { Skill } from "../../../skill/skill.ts";
import { type Pointer, pointersTo } from "./pointers.ts";
import type { Seen, SeenRun } from "./seen.ts";

// The line of SKILL.md for an observation.

const FEWEST_SHARED = 2;

/** For what is about the body as a whole. */
export function topOfBody(skill: Skill): Span {
  const { start, text } = body(skill);
  const first = text.search(/\S/);
  const [section] = sections(skill.entry);
  if (section) return spanOf(section.heading);
  return first < 0 ? skillSpan(skill) : skill.entry.lines.spanOf(skill.entry.lines.lineAt(start + first));
}

/** The one sentence that has the most words of `texts`, if one stands out. */
export function sentenceOn(skill: Skill, texts: readonly string[]): Span | undefined {
  const wanted = new Set(termsOf(texts.join("\n")));
  const [best, next] = sentences(skill.entry)
    .map(({ span, text }) => ({ span, shared: countShared(new Set(termsOf(text)), wanted) }))
    .sort((a, b) => b.shared - a.shared);
  return best && best.shared >= FEWEST_SHARED && best.shared > (next?.shared ?? 0) ? best.span : undefined;
}

export function pointersIn({ skill, summary }: Seen, path: string): Pointer[] {
  return skill ? pointersTo(skill, path, summary.files) : [];
}

export function promptsOf({ cases }: Seen, { task }: SeenRun): readonly string[] {
  return cases.get(task.hash)?.prompts ?? [];
}
