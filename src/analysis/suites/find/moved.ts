import { keyedFact } from "../../../base/fact.ts";
import { absolute, child, isInside } from "../../../skill/paths.ts";
import { jsonAt } from "../../../skill/plugins/manifests.ts";
import type { Repo } from "../../../skill/repo.ts";

/** Where the manifest of a plugin in this folder moves its evals to, with `experimental.evals`. */
export const movedEvalsOf = keyedFact((repo: Repo, plugin): string | undefined => {
  const manifest = jsonAt(repo, child(plugin, ".claude-plugin/plugin.json"))?.data;
  const written = (manifest?.get("experimental")?.scalar("evals") ?? manifest?.scalar("evals"))?.text;
  const path = written ? absolute(plugin, written) : plugin;
  return path !== plugin && isInside(plugin, path) ? path : undefined;
});
