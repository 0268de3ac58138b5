import { printable } from "../../base/text/printable.ts";
import { addCase } from "../../features/evals-init/add.ts";
import { SUITE_PATH } from "../../features/evals-init/files.ts";
import { decode } from "../../skill/encoding.ts";
import type { EvalsAddFlags } from "../commands/evals-add.ts";
import { oneSkill } from "../one-skill.ts";
import { print, readStandardInput } from "../terminal.ts";

export async function run(typed: string, said: string, flags: EvalsAddFlags): Promise<number> {
  const { project, skill } = await oneSkill(typed, flags);
  const prompt = said === "-" ? decode(await readStandardInput()).replaceAll("\r\n", "\n") : said;
  const { id, copied } = addCase(skill, {
    prompt: prompt.trim(),
    expected: [...new Set(flags.expect?.map((text) => text.trim()))],
    shouldTrigger: flags.trigger,
    files: [...new Set(flags.file)],
  });
  const shown = (path: string): string => printable(project.show(skill.pathOf(path)));
  print([...copied.map((path) => `Wrote ${shown(path)}\n`), `Added case ${id} to ${shown(SUITE_PATH)}\n`]);
  return 0;
}
