import { attempt } from "../../base/errors.ts";
import { answerNow, GIST } from "../../skill/gist.ts";
import type { Tree } from "../../skill/tree.ts";
import { GROUP } from "./groups.ts";
import { answerIn, hashOf, questionIn, stillHolds } from "./observe.ts";

function hasSameGist(tree: Tree, last: string | undefined): boolean {
  const now = last?.startsWith(GIST) ? attempt(() => answerNow(tree, questionIn(last))) : undefined;
  return last !== undefined && now !== undefined && hashOf(now) === answerIn(last);
}

/**
 * Returns a test of whether all in a group still holds. It asks in the order of the check and stops at the first
 * change, so it never reads what a check would not, such as a file that has become a link out of the tree or a FIFO.
 */
export function verifier(tree: Tree, groups: ReadonlyMap<string, string>): (name: string) => boolean {
  const known = new Map<string, boolean>();
  const groupHolds = (name: string): boolean => {
    const text = groups.get(name);
    if (text === undefined) return false;
    const members: string[] = JSON.parse(text);
    return members.every(holds) || hasSameGist(tree, members.at(-1));
  };
  const holds = (member: string): boolean => {
    // It follows from the reads before it.
    if (member.startsWith(GIST)) return true;
    let verdict = known.get(member);
    if (verdict === undefined) {
      verdict = member.startsWith(GROUP) ? groupHolds(member) : stillHolds(tree, member);
      known.set(member, verdict);
    }
    return verdict;
  };
  return holds;
}
