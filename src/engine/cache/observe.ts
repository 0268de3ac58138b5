import { messageOf } from "../../base/errors.ts";
import { builtIn } from "../../base/runtime/built-in.ts";
import { note } from "../../base/trace.ts";
import type { Tree } from "../../skill/tree.ts";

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
  stat: { letter: "S", short: (found) => (found ? `${found.kind} ${found.size} ${found.executable}` : "") },
  realPath: { letter: "P", short: (real, path) => (real === path ? "=" : real === undefined ? "" : hashOf(real)) },
  readLink: { letter: "K", short: (target) => (target === undefined ? "" : hashOf(target)) },
  read: { letter: "R", short: hashOf },
  tracked: { letter: "G", short: (files) => hashOf(files.map(({ name, mode }) => `${mode} ${name}`).join("\0")) },
};
const METHODS = Object.keys(QUESTIONS) as Method[];
const BY_LETTER = new Map(METHODS.map((name) => [QUESTIONS[name].letter, name]));

function ask<Name extends Method>(tree: Tree, name: Name, path: string, hear: (short: string) => void): Answer<Name> {
  try {
    const answer = tree[name]?.(path) as Answer<Name>;
    hear(QUESTIONS[name].short(answer, path));
    return answer;
  } catch (error) {
    hear(`!${hashOf(messageOf(error))}`);
    throw error;
  }
}

/** The same tree, which notes each question and its answer in the trace of the work in hand. */
export function observed(tree: Tree): Tree {
  const methods = METHODS.filter((name) => tree[name]).map((name) => [
    name,
    (path: string) => ask(tree, name, path, (short) => note(`${QUESTIONS[name].letter}${path}\0${short}`)),
  ]);
  return { isPast: tree.isPast, ...Object.fromEntries(methods) };
}

export function pathIn(observation: string): string {
  return observation.slice(1, observation.lastIndexOf("\0"));
}

/** Whether the tree gives the same answer now. */
export function stillHolds(tree: Tree, observation: string): boolean {
  const name = BY_LETTER.get(observation.charAt(0));
  const before = observation.slice(observation.lastIndexOf("\0") + 1);
  let holds = false;
  try {
    if (name) {
      ask(tree, name, pathIn(observation), (short) => {
        holds = short === before;
      });
    }
  } catch {
    // A failure is an answer like any other, and has been heard.
  }
  return holds;
}
