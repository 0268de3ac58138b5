import { fact, keyedFact } from "../../base/fact.ts";
import { groupBy } from "../../base/text/collections.ts";
import type { Datum } from "../facts/datum.ts";
import { absolute, ancestors, isInside } from "../paths.ts";
import type { Repo } from "../repo.ts";
import { type Manifest, marketplacesIn } from "./manifests.ts";

/** One plugin, as a marketplace offers it. */
export interface MarketplaceEntry {
  readonly marketplace: Manifest;
  readonly name: string;
  readonly data: Datum;
  /** The path that it is installed from. Undefined if it is fetched from elsewhere. */
  readonly source: Datum | undefined;
  /** Where `source` leads, whether or not anything is there. */
  readonly root: string | undefined;
}

const REMOTE = /^[a-z][\w+.-]+:|^git@/i;

function localSource(entry: Datum): Datum | undefined {
  const source = entry.get("source");
  const isLocal = (source?.get("source")?.text ?? "local") === "local";
  const path = source?.isMap && isLocal ? source.get("path") : source;
  return typeof path?.value === "string" && !REMOTE.test(path.text) ? path : undefined;
}

/** `pluginRoot` is for bare names. Authors also write `./name` under it, and this gives what they mean. */
function rootOf(repo: Repo, { folder, data }: Manifest, source: string): string {
  const plain = absolute(folder, `./${source}`);
  const base = data.get("metadata")?.scalar("pluginRoot")?.text;
  if (base === undefined) return plain;
  const based = absolute(folder, `./${base}`, `./${source}`);
  const tried = source.startsWith(".") ? [plain, based] : [based, plain];
  return tried.find((path) => repo.stat(path)) ?? (tried[0] as string);
}

/** The entries of the marketplaces in `folder`. */
export const entriesIn = keyedFact((repo: Repo, folder: string): MarketplaceEntry[] =>
  marketplacesIn(repo, folder).flatMap((marketplace) =>
    marketplace.data
      .all("plugins")
      .filter(({ isMap }) => isMap)
      .map((data) => {
        const source = localSource(data);
        const root = source && rootOf(repo, marketplace, source.text);
        return { marketplace, name: data.get("name")?.text ?? "", data, source, root };
      }),
  ),
);

const byRoot = fact((entries: readonly MarketplaceEntry[]) => groupBy(entries, ({ root }) => root));

/** The entries that install `root`, from the marketplaces in `from` and above it. */
export function entriesFor(repo: Repo, root: string, from = root): MarketplaceEntry[] {
  const above = [...ancestors(from)].filter((folder) => isInside(repo.root, folder));
  return above.flatMap((folder) => byRoot(entriesIn(repo, folder)).get(root) ?? []);
}
