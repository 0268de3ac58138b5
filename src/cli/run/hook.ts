import { editedSkillDir } from "../../engine/live/owner.ts";
import { hasCopilotHook } from "../../features/hook/copilot.ts";
import { parsePayload } from "../../features/hook/payload.ts";
import { diskTree } from "../../skill/disk-tree.ts";
import { decode } from "../../skill/encoding.ts";
import { absolute } from "../../skill/paths.ts";
import type { ProjectFlags } from "../options.ts";
import { readStandardInput } from "../terminal.ts";

/** Runs after every edit that an agent makes, so it loads the rules only once it knows that a skill was edited. */
export async function run(flags: ProjectFlags): Promise<number> {
  const payload = parsePayload(decode(await readStandardInput()));
  const cwd = absolute(payload.cwd ?? ".");
  if (payload.dialect === "copilot-as-claude" && hasCopilotHook(diskTree, cwd)) return 0;
  const paths = payload.files.map((file) => absolute(cwd, file));
  const owners = paths.map((path) => editedSkillDir(diskTree, path));
  // The search for links asks git, which is too much for every edit of code.
  const strays = paths.filter((path, index) => owners[index] === undefined && /\.(?:md|markdown)$/i.test(path));
  const linking =
    strays.length > 0 ? (await import("../../features/hook/linked.ts")).skillsLinkingTo(diskTree, cwd, strays) : [];
  const dirs = [...new Set([...owners.flatMap((dir) => dir ?? []), ...linking])];
  if (dirs.length > 0) await (await import("./hook-check.ts")).checkEdit({ payload, cwd, paths, dirs }, flags);
  return 0;
}
