import type { ChalkInstance } from "chalk";
import { groupBy } from "../../base/text/collections.ts";
import { printable } from "../../base/text/printable.ts";
import { excerpt, formatCount, plural } from "../../base/text/wording.ts";
import { displayWidth, pad, wrap } from "../../report/layout.ts";
import type { Place } from "./chooser.ts";
import type { Outcome, ReplayedRoute, Route } from "./replay.ts";

export interface RouteStyle {
  readonly color: ChalkInstance;
  readonly width: number;
  /** How the ranking was made, in whole sentences. */
  readonly note: string;
}

function scoreOf({ score, words }: Place): string {
  return words ? score.toFixed(1) : `${Math.round(score * 100)}%`;
}

export function reasonsOf({ words = [], related = [], against = [] }: Place): string {
  const plain = words.filter((word) => !related.some((pair) => pair.startsWith(`${word} ~`)));
  const excluded = against.length > 0 ? `excluded: ${against.join(", ")}` : "";
  const reasons = [excerpt([...plain, ...related].join(", "), 100), excerpt(excluded, 60)];
  return reasons.filter(Boolean).join("; ");
}

function footnote({ color, width, note }: RouteStyle): string {
  return `${color.dim(wrap(note, width).join("\n"))}\n`;
}

export function* printRoutes(routes: readonly Route[], style: RouteStyle): Generator<string> {
  const { color, width } = style;
  for (const { prompt, ranking, chosen } of routes) {
    yield `${color.bold(printable(excerpt(prompt, width * 2)))}\n`;
    const paths = ranking.map(({ skill }) => printable(skill));
    const column = Math.max(...paths.map(displayWidth));
    for (const [at, place] of ranking.entries()) {
      const path = pad(paths[at] ?? "", column);
      const row = `  ${at + 1}. ${place.skill === chosen ? color.green(path) : path}  ${scoreOf(place).padStart(5)}`;
      yield `${`${row}  ${color.dim(printable(reasonsOf(place)))}`.trimEnd()}\n`;
    }
    if (chosen === null) yield color.yellow(ranking.length > 0 ? "  No skill is a clear fit.\n" : "  No skill fits.\n");
    yield "\n";
  }
  yield footnote(style);
}

function verdictOn({ outcome, ranking, skill }: ReplayedRoute): string {
  const [first] = ranking;
  if (outcome === "unreached" || !first) return "should trigger, but no skill would take it";
  const because = reasonsOf(first) && ` (${reasonsOf(first)})`;
  if (outcome === "caught") return `should not trigger, but this skill would catch it${because}`;
  const place = ranking.findIndex((one) => one.skill === skill) + 1;
  return `should trigger, but ${first.name} would take it${because}${place > 0 ? `; this skill is number ${place}` : ""}`;
}

export function* printReplay(routes: readonly ReplayedRoute[], style: RouteStyle): Generator<string> {
  const { color, width } = style;
  const misses = routes.filter(({ outcome }) => outcome !== "ok");
  for (const [skill, missed] of groupBy(misses, (route) => route.skill)) {
    yield `${color.bold(printable(skill))}\n`;
    for (const route of missed) {
      yield `  "${printable(excerpt(route.prompt, width - 4))}"\n`;
      for (const line of wrap(verdictOn(route), width - 4)) yield `    ${color.yellow(line)}\n`;
      yield `    ${color.dim(printable(`${route.file}:${route.line}`))}\n`;
    }
    yield "\n";
  }
  const count = (wanted: Outcome): number => misses.filter(({ outcome }) => outcome === wanted).length;
  const positives = routes.filter(({ shouldTrigger }) => shouldTrigger).length;
  const negatives = routes.length - positives;
  const [taken, unreached, caught] = [count("taken"), count("unreached"), count("caught")];
  yield `Replayed ${plural(routes.length, "prompt")} of ${plural(new Set(routes.map(({ skill }) => skill)).size, "skill")}.\n`;
  yield `  Positives: ${formatCount(positives - taken - unreached)} of ${formatCount(positives)} reach their skill, ${formatCount(taken)} another, ${formatCount(unreached)} none.\n`;
  yield `  Negatives: ${formatCount(caught)} of ${formatCount(negatives)} are caught.\n`;
  if (taken + unreached > 0) yield "For a missed positive, put the prompt's key words in the description.\n";
  if (caught > 0) yield 'For a caught negative, add a boundary: "Not for X".\n';
  yield `\n${footnote(style)}`;
}
