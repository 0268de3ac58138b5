import { fact, type Skill } from "../../../src/kit.ts";
import { reachedScripts } from "./graph.ts";

// Where a skill's scripts have Python look for modules.

const CHANGES = /sys\.path|sys\.modules|__path__|PYTHONPATH|addsitedir| -m \w+\./g;
const ADDS = /^sys\.path\.(?:insert\(\d, ?|append\()(.*)\)\s*$/;
const STEP_UP = /^(?:dirname|parent)$/;
const SAME_PLACE = /^(?:str|pathlib|Path|os|path|abspath|realpath|resolve|absolute|__file__)$/;
const LONGEST_LINE = 200;
const MOST_CHANGES = 20;

/** Whether an expression is a folder at most `depth` steps above the script's file. A variable is followed once. */
function isAboveScript(expression: string, text: string, depth: number): boolean {
  const spelled = expression.replace(/^(?:str\()?(\w+)\)?$/, (whole, name) => {
    const [, value = whole, again] = text.split(`${name} = `, 3);
    return again === undefined ? (value.split("\n", 1)[0] as string) : whole;
  });
  const words = spelled.split(/[\s.()]+/).filter(Boolean);
  const steps = words.filter((word) => STEP_UP.test(word)).length;
  const isPlain = words.every((word) => STEP_UP.test(word) || SAME_PLACE.test(word));
  return isPlain && words.includes("__file__") && steps <= depth;
}

/** For each change to the search, whether all that it does is add a folder of the skill. */
const changes = fact((skill: Skill): boolean[] =>
  [["", skill.entry] as const, ...reachedScripts(skill)].flatMap(([path, { text }]) =>
    [...text.matchAll(CHANGES)].slice(0, MOST_CHANGES + 1).flatMap(({ index }, count) => {
      if (count === MOST_CHANGES) return false;
      if (text.endsWith(" not in ", index)) return [];
      const added = ADDS.exec(text.slice(index, index + LONGEST_LINE).split("\n", 1)[0] as string)?.[1];
      return added !== undefined && isAboveScript(added, text, path.split("/").length);
    }),
  ),
);

export function searchesOutside(skill: Skill): boolean {
  return changes(skill).includes(false);
}

export function searchesOwnFolders(skill: Skill): boolean {
  return changes(skill).includes(true);
}
