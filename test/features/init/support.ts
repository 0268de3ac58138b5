import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../support/cli.ts";

export const read = (root, file) => fs.readFileSync(path.join(root, file), "utf8");

/** What `npm install --save-dev` leaves in a project. */
export const installed = (folder = ".") => ({
  [`${folder}/node_modules/@skill-doctor/cli`]: { symlink: ROOT },
  [`${folder}/node_modules/.bin/skill-doctor`]: { symlink: "../@skill-doctor/cli/bin/skill-doctor.js" },
});

/** CI installs these, so there their absence is a failure. */
export const lacks = (program: string | undefined): boolean => !program && !process.env.CI;

/** A program on the PATH, or in a folder that `.ci/agents` gives. */
export function findProgram(name: string): string | undefined {
  return [process.env.SKILL_DOCTOR_TEST_AGENTS, process.env.PATH]
    .flatMap((folders) => folders?.split(path.delimiter) ?? [])
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}
