import type { Skill } from "../../../../../src/kit.ts";
import { folderOf, isSample, stemOf } from "../../conventions.ts";
import { namesakes, resolve } from "../../resolve.ts";
import { readPath } from "../../written-path.ts";
import type { Invocation } from "./documented.ts";

/** Any project may have a script of such a name. */
const COMMON = /^(?:main|index|app|cli|run|server|setup|install|build|test|train|eval|evaluate|deploy|manage|script)$/;
const UNKNOWN_FOLDER = /^(?:\$\{?\w+\}?|\{\{?[\w -]+\}\}?|<[^<>]+>|\/?path\/to(?:\/skill)?)\//;

function isOwnFolder(skill: Skill, folder: string): boolean {
  const { base, path } = readPath(skill, { start: 0, end: 0, text: `${folder}/`, isLink: false });
  if (base === "skill" || base === "installed" || folder.split("/").includes(skill.folder)) return true;
  return resolve(skill, "", { base, path, isPattern: false }).status === "found";
}

/** The bundled file that a command in the document at `from` starts, where it can be no other. */
export function bundledProgram(skill: Skill, from: string, { program, folder }: Invocation): string | undefined {
  const written = readPath(skill, { ...program, text: program.value, isLink: false });
  const { base, path } = written;
  if (base === "relative" && folder !== undefined && !isOwnFolder(skill, folder)) return undefined;
  const { status, target } = resolve(skill, folderOf(from), written);
  if (status === "found") return target;

  const [only, another] = namesakes(skill, path);
  if (only === undefined || another !== undefined || isSample(only)) return undefined;
  if (path === `${skill.folder}/${only}`) return only;
  if (COMMON.test(stemOf(only)) && folder === undefined) return undefined;
  // The plugin or the project may have a script of the same name.
  if (/PLUGIN|PROJECT|REPO|HOME|WORKSPACE/i.test(path)) return undefined;
  const tail = path.replace(UNKNOWN_FOLDER, "").replace(/^\.\//, "");
  return only === tail || only.endsWith(`/${tail}`) ? only : undefined;
}
