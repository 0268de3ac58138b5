import { keyedFact } from "../base/fact.ts";
import { isTracing, note } from "../base/trace.ts";
import { Repo } from "./repo.ts";
import type { Tree } from "./tree.ts";

/** Before a question, a NUL and its answer, it ends a trace whose reads matter only if they change that answer. */
export const GIST = "?";

const GISTS = new Map<string, (repo: Repo, path: string) => unknown>();

/**
 * A `keyedFact` for the little that skills need to know of another's file, such as the name in it. An edit to the file
 * that leaves its gist as it was leaves their cached findings good. The value must be plain JSON data.
 */
export function gist<Value>(
  name: string,
  compute: (repo: Repo, path: string) => Value,
): (repo: Repo, path: string) => Value {
  if (GISTS.has(name)) throw new Error(`Two gists are named ${name}.`);
  GISTS.set(name, compute);
  return keyedFact((repo: Repo, path) => {
    const value = compute(repo, path);
    if (isTracing()) note(`${GIST}${JSON.stringify([name, repo.root, path])}\0${JSON.stringify([value])}`);
    return value;
  });
}

/** The answer that a traced question has now. Undefined if there is no such gist. */
export function answerNow(tree: Tree, question: string): string | undefined {
  const [name, root, path] = JSON.parse(question) as [string, string, string];
  const compute = GISTS.get(name);
  return compute && JSON.stringify([compute(new Repo(tree, root), path)]);
}
