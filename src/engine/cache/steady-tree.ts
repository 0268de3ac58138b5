import type { Tree } from "../../skill/tree.ts";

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
  return {
    list: remembering((path) => tree.list(path)),
    stat: remembering((path) => tree.stat(path)),
    realPath: remembering((path) => tree.realPath(path)),
    readLink: (path) => tree.readLink(path),
    read: (path) => tree.read(path),
    ...(tracked && { tracked: remembering(tracked.bind(tree)) }),
    ...(isPast && { isPast }),
  };
}
