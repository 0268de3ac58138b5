import { findSecrets } from "../../base/safety/secrets.ts";
import { type Trace, UNREPEATABLE } from "../../base/trace.ts";
import type { Tree } from "../../skill/tree.ts";
import { hashOf, pathIn, stillHolds } from "./observe.ts";

// A stored trace is a group: a JSON list of observations and of other groups' names. A group is named by its content,
// so what many skills share, such as a walk of the repository, is sent, stored and tested once.

export type Group = readonly [name: string, text: string];

const MARK = "#";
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
    const name = MARK + hashOf(text);
    this.fresh.push([name, text]);
    return name;
  }

  private membersOf(trace: Trace): string[] | undefined {
    const members = new Set<string>();
    for (const seen of trace) {
      if (typeof seen === "string") {
        if (seen === UNREPEATABLE || findSecrets(pathIn(seen)).length > 0) return undefined;
        members.add(seen);
        continue;
      }
      if (!this.packed.has(seen)) {
        const inner = this.membersOf(seen);
        this.packed.set(seen, inner && inner.length > MOST_COPIED ? [this.group(inner)] : inner);
      }
      const inner = this.packed.get(seen);
      if (!inner) return undefined;
      for (const member of inner) members.add(member);
    }
    return [...members];
  }
}

/**
 * Returns a test of whether all in a group still holds. It asks in the order of the check and stops at the first
 * change, so it never reads what a check would not, such as a file that has become a link out of the tree or a FIFO.
 */
export function verifier(tree: Tree, groups: ReadonlyMap<string, string>): (name: string) => boolean {
  const known = new Map<string, boolean>();
  const holds = (member: string): boolean => {
    let verdict = known.get(member);
    if (verdict === undefined) {
      const text = member.startsWith(MARK) ? groups.get(member) : undefined;
      verdict = text === undefined ? stillHolds(tree, member) : (JSON.parse(text) as string[]).every(holds);
      known.set(member, verdict);
    }
    return verdict;
  };
  return holds;
}

const NAMED = new RegExp(`[[,]"(${MARK}[\\w-]+)"(?=[,\\]])`, "g");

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
