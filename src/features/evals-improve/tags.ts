import { fenced } from "../../llm/fence.ts";

const TAGS = ["skill_file", "eval_case", "author_feedback", "blind_choice", "trace_notes", "refused_answer"] as const;
const OPENING = new RegExp(`<(?=/?(?:${TAGS.join("|")})[\\s>])`, "gi");

/** No part may open or close any tag of the prompt, or an agent's output could pose as the author's feedback. */
export function inert(text: string): string {
  return text.replace(OPENING, "&lt;");
}

export function tagged(tag: (typeof TAGS)[number], text: string): string {
  return fenced(tag, inert(text));
}
