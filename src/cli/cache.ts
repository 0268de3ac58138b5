import { userCacheFolder } from "../engine/cache/folder.ts";
import type { CacheFlags } from "./options.ts";

/** The folder of the cache of findings, unless the user has turned it off. */
export function cacheFor({ cache }: CacheFlags): string | undefined {
  return cache === false ? undefined : userCacheFolder();
}
