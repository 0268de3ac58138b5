import { type Skill, skillName } from "../../../src/kit.ts";
import type { Token } from "./scan.ts";

export interface WrittenPath {
  /** With `/`, decoded, and without the prefix that `base` stands for. */
  readonly path: string;
  /**
   * Where it starts. `skill`: a variable for the skill's folder. `installed`: the folder's place in a host or a
   * repository. `elsewhere`: a root, a URL or some other variable.
   */
  readonly base: "relative" | "skill" | "installed" | "elsewhere";
  /** It holds a glob or a slot. */
  readonly isPattern: boolean;
}

const SKILL_VARIABLE =
  /^(?:\$\{?|\{\{? ?|<|\[|%)?(?:(?:claude|codex|this|path.to(?:.this)?)[-_ ])?(?:skill[-_ ]?(?:base[-_ ]?)?(?:dir|directory|root|path|folder|home)|(?<=\{)baseDir|(?<=<|<this.|<path.to.)skill)(?: ?\}\}?|[>\]%])?\//i;
const ELSEWHERE = /^(?:[/~$%<{[]|[a-zA-Z][\w+.-]*:|www\.)/;
const PATTERN = /[*$<{[]|\.\.\.|…|%[sd]\b/;

/** Whether a path starts at a variable that the host itself replaces in SKILL.md. */
export function isHostVariable(text: string): boolean {
  return /^(?:\$\{?CLAUDE_SKILL_DIR|\{baseDir\})/.test(text);
}

export function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** What follows the skill's own folder in a path such as `.claude/skills/<its name>/scripts/run.sh`. */
function afterOwnFolder(skill: Skill, path: string): string | undefined {
  for (const name of [skill.folder, skillName(skill)]) {
    const at = path.lastIndexOf(`/${name}/`);
    if (at >= 0 && /(?:^|\/)skills?(?:\/|$)|PLUGIN_ROOT/.test(path.slice(0, at)))
      return path.slice(at + name.length + 2);
  }
  return undefined;
}

export function readPath(skill: Skill, { text, isLink }: Token): WrittenPath {
  let path = text;
  // In Markdown, `\_` is an underscore.
  if (path.includes("\\")) path = path.replace(/\\(?=_)/g, "").replace(/\\+/g, "/");
  if (isLink && path.includes("%")) path = decoded(path);
  let base: WrittenPath["base"] = ELSEWHERE.test(path) ? "elsewhere" : "relative";
  if (/skill|baseDir|PLUGIN_ROOT/i.test(path)) {
    const variable = SKILL_VARIABLE.exec(path)?.[0];
    const isVariable = variable !== undefined && (base === "elsewhere" || variable.startsWith("SKILL"));
    const isExact = path.startsWith("../") || path.includes("//");
    const rest = isVariable ? path.slice(variable.length) : isExact ? undefined : afterOwnFolder(skill, path);
    if (rest !== undefined) [path, base] = [rest, isVariable ? "skill" : "installed"];
  }
  return { path, base, isPattern: PATTERN.test(path) };
}
