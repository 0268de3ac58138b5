import { diskTree } from "./disk-tree.ts";
import { child } from "./paths.ts";
import type { Entry, Tree } from "./tree.ts";

function remembering<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
  const answers = new Map<string, Answer>();
  return (path) => {
    let answer = answers.get(path);
    if (answer === undefined && !answers.has(path)) {
      answer = ask(path);
      answers.set(path, answer);
    }
    return answer as Answer;
  };
}

/** The tree for one run, which asks the disk or git only once about each path. Contents are too large to keep. */
export function steadyTree(tree: Tree): Tree {
  const { tracked, isPast } = tree;
  /** The folder of each listed entry that is no link. */
  const plainIn = new Map<string, string>();
  const list = (folder: string): readonly Entry[] => {
    const entries = tree.list(folder);
    if (tree !== diskTree) return entries;
    for (const { name, kind } of entries) if (kind !== "link") plainIn.set(child(folder, name), folder);
    return entries;
  };
  // The system would ask about every folder above the path again. A folder can be listed and yet not entered.
  const realPath = (path: string): string | undefined => {
    const folder = plainIn.get(path);
    const above = folder !== undefined && steady.stat(path) ? steady.realPath(folder) : undefined;
    if (above === undefined) return tree.realPath(path);
    return above === folder ? path : child(above, path.slice(path.lastIndexOf("/") + 1));
  };
  const steady: Tree = {
    list: remembering(list),
    stat: remembering((path) => tree.stat(path)),
    realPath: remembering(realPath),
    readLink: (path) => tree.readLink(path),
    read: (path) => tree.read(path),
    ...(tracked && { tracked: remembering(tracked.bind(tree)) }),
    ...(isPast && { isPast }),
  };
  return steady;
}
