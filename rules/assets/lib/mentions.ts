import type { Skill, TextFile } from "../../../src/kit.ts";
import { folderOf, RESOURCE_FOLDERS } from "./conventions.ts";
import { folded, inventory } from "./inventory.ts";
import { type Resolution, resolve } from "./resolve.ts";
import { scanPaths, type Token } from "./scan.ts";
import { readPath, type WrittenPath } from "./written-path.ts";

/** A path as a file gives it, and where it leads. */
export interface Mention extends Token, WrittenPath, Resolution {}

const MAY_LEAD_HERE = /^\.\.?[/\\]|(?:skill|baseDir|PLUGIN_ROOT)[^/\\]*[/\\]/i;
/** Besides `scripts/`, where a repository keeps its helpers. */
const TOOL_FOLDER = /^(?:tools|bin|helpers)\//;
const MAY_BE_PATTERN = /[*$<{[%…]/;
const SEPARATOR = /[/\\]+/;

/** Most of what looks like a path is code, a URL or the user's, and shares no name with anything bundled. */
function relevanceTest(skill: Skill, withPatterns: boolean): (text: string) => boolean {
  const { names } = inventory(skill);
  return (text) => {
    if (text.includes("//")) return text.includes(`/${skill.folder}/`);
    if (MAY_LEAD_HERE.test(text) || TOOL_FOLDER.test(text) || (withPatterns && MAY_BE_PATTERN.test(text))) return true;
    const segments = folded(text).split(SEPARATOR);
    return RESOURCE_FOLDERS.has(segments[0] as string) || segments.some((name) => names.has(name));
  };
}

export function mentionsIn(skill: Skill, path: string, file: TextFile, withPatterns = false): Mention[] {
  const from = folderOf(path);
  const mentions: Mention[] = [];
  for (const token of scanPaths(file.text, relevanceTest(skill, withPatterns))) {
    const { start, end, text, isLink } = token;
    const written = readPath(skill, token);
    const { status, target } = resolve(skill, from, written);
    const { base, isPattern } = written;
    mentions.push({ start, end, text, isLink, path: written.path, base, isPattern, status, target });
  }
  return mentions;
}
