import { isRecord } from "../../base/text/collections.ts";
import { absolute, child } from "../paths.ts";
import { Repo } from "../repo.ts";
import type { Tree } from "../tree.ts";
import { jsonAt, type Manifest, marketplacesIn, pluginManifestsIn } from "./manifests.ts";
import { entriesIn } from "./marketplace.ts";

/** These names have other uses, so such a file is a manifest only if it lists skills. */
const OTHER_FILES = ["plugin.json", "openclaw.plugin.json", "tile.json", "package.json"];

/** What the manifests in one folder ship, as engine paths. */
export interface Shipped {
  /** Skills, and folders of them. */
  readonly skills: readonly string[];
  /** The roots of a marketplace's plugins. */
  readonly plugins: readonly string[];
}

/** A path, a list of paths, `{ path }`, or a map of those. A glob stands for the folder that it starts in. */
function pathsIn(root: string, value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [absolute(root, `./${value.replace(/(?<![^/])[^/*]*\*.*|SKILL\.md$/s, "")}`)];
  if (typeof value !== "object" || value === null || depth > 1) return [];
  if ("path" in value) return pathsIn(root, value.path, depth + 1);
  return Object.values(value).flatMap((one) => pathsIn(root, one, depth + 1));
}

/** What the author means to ship, even by a path that a host would refuse. Undefined without a manifest that can be read. */
export function shippedFrom(tree: Tree, folder: string): Shipped | undefined {
  // A link may join two hosts' manifests, but is not followed out of the package.
  const repo = new Repo(tree, folder);
  const isRead = ({ data }: Manifest): boolean => data.isMap;
  const plugins = pluginManifestsIn(repo, folder).filter(isRead);
  const others = OTHER_FILES.flatMap((name) => {
    const { skills, pi } = [jsonAt(repo, child(folder, name))?.data.value].find(isRecord) ?? {};
    return pathsIn(folder, skills ?? (isRecord(pi) ? pi.skills : undefined));
  });
  if (plugins.length + others.length === 0 && !marketplacesIn(repo, folder).some(isRead)) return undefined;

  // An entry may fetch this very repository by its address.
  const entries = entriesIn(repo, folder).map(({ root, data }) => ({
    root: root ?? absolute(folder, `./${data.get("source")?.get("path")?.text ?? ""}`),
    data,
  }));
  return {
    skills: [
      ...plugins.flatMap(({ data }) => pathsIn(folder, data.get("skills")?.value)),
      ...entries.flatMap(({ root, data }) => pathsIn(root, data.get("skills")?.value)),
      ...others,
    ],
    plugins: entries.map(({ root }) => root),
  };
}
