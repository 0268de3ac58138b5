import fs from "node:fs";
import path from "node:path";
import { attempt } from "../../base/errors.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { gitRootOf } from "../../skill/git/root.ts";
import { absolute, ancestors, isInside } from "../../skill/paths.ts";

/** Where the user's cache of findings belongs. Undefined if it is turned off, or the user has no such folder. */
export function userCacheFolder(env = process.env, platform = process.platform): string | undefined {
  if (!["", "0", "false"].includes(env.SKILL_DOCTOR_NO_CACHE ?? "")) return undefined;
  const { isAbsolute, join } = platform === "win32" ? path.win32 : path.posix;
  // A relative one would lie in the working folder.
  const below = (base: string | undefined, ...parts: string[]): string | undefined =>
    base && isAbsolute(base) ? join(base, ...parts, "skill-doctor", "findings") : undefined;
  if (platform === "win32") return below(env.XDG_CACHE_HOME) ?? below(env.LOCALAPPDATA);
  return below(env.XDG_CACHE_HOME) ?? below(env.HOME, platform === "darwin" ? "Library/Caches" : ".cache");
}

/** Whether this user alone can write to it. Windows has no such bits, and keeps a user's folders private. */
export function isPrivate({ uid, mode }: fs.Stats): boolean {
  return !process.getuid || (uid === process.getuid() && (mode & 0o022) === 0);
}

/** Makes the folder, and gives its real path, unless what is `checked` could have brought it or others can write there. */
export function trustedFolder(folder: string, checked: Iterable<string>): string | undefined {
  return attempt(() => {
    const wanted = absolute(folder);
    const existing = [...ancestors(wanted)].find((one) => fs.existsSync(one)) ?? wanted;
    const real = absolute(fs.realpathSync.native(existing), `./${wanted.slice(existing.length)}`);
    for (const one of checked) {
      const top = gitRootOf(diskTree, one) ?? one;
      if (isInside(top, wanted) || isInside(diskTree.realPath(top) ?? top, real)) return undefined;
    }
    // Under `sudo`, root would leave a folder in a user's home that the user cannot write to.
    if (process.getuid?.() === 0 && fs.statSync(existing).uid !== 0) return undefined;
    fs.mkdirSync(real, { recursive: true, mode: 0o700 });
    return isPrivate(fs.statSync(real)) ? real : undefined;
  });
}
