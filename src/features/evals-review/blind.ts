import { createHmac, randomBytes } from "node:crypto";
import type { RecordedTask } from "../../analysis/results/summary.ts";
import { escaped } from "../../analysis/suites/checks/pattern.ts";
import { skillPathIn } from "../evals-run/grading/judge-view.ts";
import type { Review, Side } from "./review.ts";

/** Takes out of an agent's work the paths of its skill, and the words that name it as one. */
export function anonymiser({ skill, state, summary }: Review): (text: string) => string {
  const path = skillPathIn(state.skillsFolder);
  const name = `[\`"'*]{0,2}${escaped(summary.skill.name)}[\`"'*]{0,2}`;
  // A name with no folder, such as README.md, is as likely to be the agent's own work.
  const pages = [...skill.bundle.files.keys()].filter((one) => one.includes("/") && one.endsWith(".md"));
  const files = ["SKILL.md", ...pages].map(escaped).join("|");
  const mention = new RegExp(`(?<![\\w-])(?:${name} skill|skill:? ${name}|${files})(?![\\w-])`, "gi");
  return (text) => text.replace(path, "").replace(mention, "…");
}

export type Shuffle = (task: RecordedTask, trial: number, sides: readonly Side[]) => Side[];

/** Gives each pair an order of its own, which holds while the page is served and cannot be told from outside. */
export function newShuffle(): Shuffle {
  const secret = randomBytes(16);
  return ({ id }, trial, sides) =>
    createHmac("sha256", secret).update(`${trial} ${id}`).digest().readUInt8() % 2 ? sides.toReversed() : [...sides];
}
