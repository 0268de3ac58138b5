import type { Diagnostic, Skill } from "../../../src/kit.ts";
import { ancestors, basename, child, dirname, isInside } from "../../../src/skill/paths.ts";
import { entriesIn, type MarketplaceEntry } from "../../../src/skill/plugins/marketplace.ts";
import type { Plugin } from "../../../src/skill/plugins/plugin.ts";
import { isSkillFolder } from "../../../src/skill/plugins/skills.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import { namesOnOffer, WITHHELD } from "./left-out.ts";
import { asListed } from "./manifest-faults.ts";

const SAMPLE = /\b(?:examples?|samples?|demo|starter)\b/i;
const RETIRED = /\b(?:deprecated|retired|archived|unmaintained|unpublished|no longer)\b/i;

/** By its name, by its own description, or by what the marketplace's README says of it. */
function isWithheld(repo: Repo, market: string, name: string, plugin: Plugin | undefined): boolean {
  const about = `${name} ${plugin?.manifests[0]?.data.get("description")?.text ?? ""}`;
  if (WITHHELD.test(name) || SAMPLE.test(about) || RETIRED.test(about)) return true;
  const lines = repo.open(child(market, "README.md")).text.split("\n");
  return lines.some((line) => line.includes(name) && RETIRED.test(line));
}

/** An entry may fetch it from this same repository. */
function mayMean({ name, data }: MarketplaceEntry, names: readonly string[]): boolean {
  return names.includes(name) || names.includes(basename(data.get("source")?.get("path")?.text ?? ""));
}

/** The skill's plugin, or the skill itself, where a marketplace offers the folders beside it and passes over this one. */
export function notOffered({ repo, dir }: Skill, plugin: Plugin | undefined): Diagnostic | undefined {
  if (plugin && (plugin.entries.length > 0 || plugin.manifests[0]?.host !== "claude-code")) return undefined;
  const root = plugin?.root ?? dir;
  const [parent, name] = [dirname(root), basename(root)];
  const entries = [...ancestors(parent)].flatMap((one) => (isInside(repo.root, one) ? entriesIn(repo, one) : []));
  const beside = entries.filter(
    (one) => one.marketplace.host === "claude-code" && one.root && dirname(one.root) === parent,
  );
  // A dead source beside it is the likely cause, and has its own finding.
  const isAlike = ({ root: other = "" }: MarketplaceEntry): boolean =>
    plugin ? repo.stat(other) !== undefined : isSkillFolder(repo, other);
  const [first] = beside;
  if (!first || !beside.every(isAlike)) return undefined;
  const { data, folder } = first.marketplace;
  const names = [name, ...(plugin?.names ?? [])];
  const isOffered = entries.some((one) => mayMean(one, names)) || namesOnOffer(repo, folder).has(basename(dir));
  if (isOffered || isWithheld(repo, folder, name, plugin)) return undefined;
  const path = asListed(folder, root);
  return {
    shared: true,
    file: data.file,
    at: (data.get("name") ?? first.data).span,
    subject: `not offered ${path}`,
    message: `The marketplace offers the folders beside ${path} but not that one, so nobody can install it from here`,
    help: "Add an entry with that `source`. If it is withheld on purpose, set `metadata.internal` in its skills.",
  };
}
