import { formatCount } from "../../base/text/wording.ts";
import { LIMITS } from "../../skill/limits.ts";
import { absolute, basename, child, dirname, isInside } from "../../skill/paths.ts";
import { whyUnreadable } from "../../skill/text-file.ts";
import type { Entry, Tree } from "../../skill/tree.ts";
import type { Hit } from "./capability.ts";

/** Everything below a folder. Unlike discovery, it obeys nothing that the folder says, and passes over no name. */
export interface Listing {
  readonly files: readonly string[];
  /** What was not entered or read, by path. */
  readonly gaps: readonly (Hit & { readonly path: string })[];
  readonly folderLinks: readonly { readonly from: string; readonly to: string }[];
}

const MOST_FILES = 200_000;
/** What git itself keeps in `.git`. Anything else in there is read. */
const GIT_RECORD =
  /^(?:objects|refs|logs|info|modules|worktrees|lfs|rr-cache|branches|index|config|description|shallow|packed-refs|\w*HEAD|\w+MSG|.*\.sample)$/;

function isGitRecord(folder: string, name: string, siblings: readonly Entry[]): boolean {
  const isGits = basename(folder) === ".git" && siblings.some((one) => one.name === "HEAD");
  return (isGits || (folder.endsWith("/.git/hooks") && name.endsWith(".sample"))) && GIT_RECORD.test(name);
}

export function walk(tree: Tree, root: string): Listing {
  const files: string[] = [];
  const gaps: (Hit & { path: string })[] = [];
  const folderLinks: { from: string; to: string }[] = [];
  const realRoot = tree.realPath(root) ?? root;
  const unread = (path: string, why: string): void => {
    gaps.push({ path, topic: "unread", subject: "not read", at: 0, text: why });
  };
  const addLink = (path: string): void => {
    const target = tree.readLink(path) ?? "";
    // Looking up `//host/share` would connect to that host.
    const real = /^[\\/]{2}/.test(target) ? undefined : tree.realPath(path);
    if (!isInside(real ? realRoot : root, real ?? absolute(dirname(path), target))) {
      gaps.push({ path, topic: "link-out", subject: "link out of the tree", at: 0, text: `leads to ${target}` });
    } else if (real === undefined) unread(path, `it is a link to ${target}, which is not there`);
    // Its name may give it a part that its target's does not. A folder is read where it really is.
    else if (tree.stat(path)?.kind === "file") files.push(path);
    else folderLinks.push({ from: path, to: root + real.slice(realRoot.length) });
  };

  const pending = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of pending) {
    if (depth > LIMITS.folderDepth) unread(folder, `it is more than ${LIMITS.folderDepth} folders deep`);
    else if (files.length > MOST_FILES) unread(folder, `the tree has over ${formatCount(MOST_FILES)} files`);
    else {
      try {
        const entries = tree.list(folder);
        for (const { name, kind } of entries) {
          const path = child(folder, name);
          if (isGitRecord(folder, name, entries)) continue;
          if (kind === "folder") pending.push({ folder: path, depth: depth + 1 });
          else if (kind === "link") addLink(path);
          else files.push(path);
        }
      } catch (error) {
        unread(folder, whyUnreadable(error));
      }
    }
  }
  return { files, gaps, folderLinks };
}
