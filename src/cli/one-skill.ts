import fs from "node:fs";
import { UsageError } from "../base/errors.ts";
import { plural } from "../base/text/wording.ts";
import type { Project } from "../engine/project.ts";
import { select } from "../engine/run.ts";
import { basename } from "../skill/paths.ts";
import type { Skill } from "../skill/skill.ts";
import type { ProjectFlags } from "./options.ts";

/** By its path, or by its folder's name anywhere below the working folder. */
export async function oneSkill(typed: string, flags: ProjectFlags): Promise<{ project: Project; skill: Skill }> {
  const isName = /^[\w-]+$/.test(typed) && !fs.existsSync(typed);
  const { project, selection } = await select(flags, isName ? [] : [typed]);
  const found = selection.locations.filter(({ dir }) => !isName || basename(dir) === typed);
  const [location] = found;
  if (!location) throw new UsageError(`No skill was found for ${typed}.`);
  if (found.length > 1)
    throw new UsageError(`${typed} could mean ${plural(found.length, "skill")}. Give the path of one.`);
  return { project, skill: project.open(location) };
}
