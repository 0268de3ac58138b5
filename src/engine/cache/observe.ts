import { messageOf } from "../../base/errors.ts";
import { builtIn } from "../../base/runtime/built-in.ts";
import { note } from "../../base/trace.ts";
import type { Stat, Tree } from "../../skill/tree.ts";

// An observation is one question to a tree with its answer: a letter, a path, a NUL and the answer in short. Answers
// stand for content, never for times or inodes, so no edit can hide behind its clock.

let crypto: typeof import("node:crypto") | undefined;

/** 132 bits of SHA-256, which nobody can make two contents share. */
export function hashOf(data: string | Uint8Array): string {
  crypto ??= builtIn("node:crypto");
  // The one-shot form is much quicker on small inputs, and came with Node 20.12.
  const whole =
    crypto.hash?.("sha256", data, "base64url") ?? crypto.createHash("sha256").update(data).digest("base64url");
  return whole.slice(0, 22);
}

type Method = Exclude<keyof Tree, "isPast">;
type Answer<Name extends Method> = ReturnType<Required<Tree>[Name]>;
type Question<Name extends Method> = { letter: string; short(answer: Answer<Name>, path: string): string };

/** A method that is added to `Tree` does not compile until it is here. */
const QUESTIONS: { [Name in Method]: Question<Name> } = {
  list: { letter: "L", short: (entries) => hashOf(entries.map(({ name, kind }) => `${name}/${kind}`).join("/")) },
  stat: { letter: "S", short: (found) => (found ? `${found.kind} ${found.executable}` : "") },
  realPath: { letter: "P", short: (real, path) => (real === path ? "=" : real === undefined ? "" : hashOf(real)) },
  readLink: { letter: "K", short: (target) => (target === undefined ? "" : hashOf(target)) },
  read: { letter: "R", short: hashOf },
  tracked: { letter: "G", short: (files) => hashOf(files.map(({ name, mode }) => `${mode} ${name}`).join("\0")) },
};
/** A size counts only once it is used, as most who ask want to know whether the file is there. */
const SIZE = "Z";
const METHODS = Object.keys(QUESTIONS) as Method[];
const BY_LETTER = new Map(METHODS.map((name) => [QUESTIONS[name].letter, name]));

function shortOf<Name extends Method>(name: Name, answer: Answer<Name>, path: string): string {
  return QUESTIONS[name].short(answer, path);
}

function shortOfFailure(error: unknown): string {
  return `!${hashOf(messageOf(error))}`;
}

function ask<Name extends Method>(tree: Tree, name: Name, path: string): Answer<Name> {
  const question = QUESTIONS[name].letter + path;
  try {
    const answer = tree[name]?.(path) as Answer<Name>;
    note(`${question}\0${shortOf(name, answer, path)}`);
    return answer;
  } catch (error) {
    note(`${question}\0${shortOfFailure(error)}`);
    throw error;
  }
}

class ObservedStat implements Stat {
  readonly kind: Stat["kind"];
  readonly executable: Stat["executable"];

  constructor(
    private readonly found: Stat,
    private readonly path: string,
  ) {
    this.kind = found.kind;
    this.executable = found.executable;
  }

  get size(): number {
    note(`${SIZE}${this.path}\0${this.found.size}`);
    return this.found.size;
  }
}

/** The same tree, which notes each question and its answer in the trace of the work in hand. */
export function observed(tree: Tree): Tree {
  const methods = METHODS.filter((name) => tree[name]).map((name) => [name, (path: string) => ask(tree, name, path)]);
  const stat = (path: string): Stat | undefined => {
    const found = ask(tree, "stat", path);
    return found && new ObservedStat(found, path);
  };
  return { isPast: tree.isPast, ...Object.fromEntries(methods), stat };
}

export function questionIn(observation: string): string {
  return observation.slice(1, observation.lastIndexOf("\0"));
}

export function answerIn(observation: string): string {
  return observation.slice(observation.lastIndexOf("\0") + 1);
}

/** Whether the tree gives the same answer now. */
export function stillHolds(tree: Tree, observation: string): boolean {
  const [letter, path, before] = [observation.charAt(0), questionIn(observation), answerIn(observation)];
  const name = BY_LETTER.get(letter);
  try {
    if (letter === SIZE) return `${tree.stat(path)?.size}` === before;
    return name !== undefined && shortOf(name, tree[name]?.(path) as Answer<Method>, path) === before;
  } catch (error) {
    return shortOfFailure(error) === before;
  }
}
