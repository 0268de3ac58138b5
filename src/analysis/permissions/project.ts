import { keyedFact } from "../../base/fact.ts";
import type { Datum } from "../../skill/facts/datum.ts";
import { ancestors, child, isInside } from "../../skill/paths.ts";
import { jsonAt } from "../../skill/plugins/manifests.ts";
import type { Repo } from "../../skill/repo.ts";
import type { Skill } from "../../skill/skill.ts";

/** The folder whose `.claude/skills` holds the skill. A skill that is made to be installed elsewhere has none. */
export function projectOf({ dir }: Skill): string | undefined {
  const at = dir.lastIndexOf("/.claude/skills/");
  return at < 0 ? undefined : dir.slice(0, at) || "/";
}

const settingsAbove = keyedFact((repo: Repo, folder: string): Datum[] =>
  [...ancestors(folder)]
    .filter((one) => isInside(repo.root, one))
    .flatMap((one) => ["settings.json", "settings.local.json"].map((name) => child(one, `.claude/${name}`)))
    .flatMap((path) => jsonAt(repo, path)?.data ?? []),
);

/** Claude Code's settings in the folders above the skill. */
export function projectSettings({ repo, dir }: Skill): Datum[] {
  return settingsAbove(repo, dir);
}
