import { findSecrets } from "../../base/safety/secrets.ts";
import { type Trace, UNREPEATABLE } from "../../base/trace.ts";
import { GIST } from "../../skill/gist.ts";
import { answerIn, hashOf, questionIn } from "./observe.ts";

// A stored trace is a group: a JSON list of observations and of other groups' names. A group is named by its content,
// so what many skills share, such as a walk of the repository, is sent, stored and tested once.

export type Group = readonly [name: string, text: string];

export const GROUP = "#";
/** A trace up to this long is copied into those that use it. */
const MOST_COPIED = 4;

/** Turns traces into groups. */
export class Packer {
  /** What stands for each trace, or undefined if it may not be stored. */
  private readonly packed = new WeakMap<Trace, readonly string[] | undefined>();
  private fresh: Group[] = [];

  /** The name of the trace's group, unless it may not be stored. */
  pack(trace: Trace): string | undefined {
    const members = this.membersOf(trace);
    return members && this.group(members);
  }

  /** The groups made since the last call. */
  take(): Group[] {
    const groups = this.fresh;
    this.fresh = [];
    return groups;
  }

  private group(members: readonly string[]): string {
    const text = JSON.stringify(members);
    const name = GROUP + hashOf(text);
    this.fresh.push([name, text]);
    return name;
  }

  private membersOf(trace: Trace): string[] | undefined {
    const members = new Set<string>();
    for (const seen of trace) {
      if (typeof seen === "string") {
        if (seen === UNREPEATABLE || findSecrets(questionIn(seen)).length > 0) return undefined;
        members.add(seen.startsWith(GIST) ? `${GIST}${questionIn(seen)}\0${hashOf(answerIn(seen))}` : seen);
        continue;
      }
      if (!this.packed.has(seen)) {
        const inner = this.membersOf(seen);
        // A gist speaks for its own reads alone, so it never joins another group.
        const standsApart = inner && (inner.length > MOST_COPIED || inner.at(-1)?.startsWith(GIST));
        this.packed.set(seen, standsApart ? [this.group(inner)] : inner);
      }
      const inner = this.packed.get(seen);
      if (!inner) return undefined;
      for (const member of inner) members.add(member);
    }
    return [...members];
  }
}

const NAMED = new RegExp(`[[,]"(${GROUP}[\\w-]+)"(?=[,\\]])`, "g");

/** The groups that `names` lead to. */
export function reachable(groups: ReadonlyMap<string, string>, names: Iterable<string>): Group[] {
  const found: Group[] = [];
  const pending = new Set(names);
  for (const name of pending) {
    const text = groups.get(name);
    if (text === undefined) continue;
    found.push([name, text]);
    for (const [, inner = ""] of text.matchAll(NAMED)) pending.add(inner);
  }
  return found;
}
