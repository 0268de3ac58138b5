import { isTestMaterial } from "../../skill/file-kinds.ts";
import { ancestors, basename, dirname, isInside, relative } from "../../skill/paths.ts";
import { entriesFor, type MarketplaceEntry } from "../../skill/plugins/marketplace.ts";
import { agentsOf, commandsOf } from "../../skill/plugins/parts.ts";
import { type Plugin, pluginAt, pluginWith } from "../../skill/plugins/plugin.ts";
import { Repo } from "../../skill/repo.ts";
import { readTextFile, type TextFile } from "../../skill/text-file.ts";
import type { Tree } from "../../skill/tree.ts";
import { type Listing, walk } from "./walk.ts";

export interface Target {
  readonly tree: Tree;
  readonly root: string;
  /** Only these files, where the others will not be installed. */
  readonly only?: readonly string[] | undefined;
  /** What surrounds it, as a marketplace above a plugin may give it hooks and servers. */
  readonly around?: Repo | undefined;
  /** Why some of an archive was not unpacked. */
  readonly problem?: string | undefined;
}

export type Role = "skills" | "commands" | "agents";

const PART = /(?:^|\/)(command|agent)s?\/(?:[^/]+\/){0,3}[^/]+\.(?:md|toml)$/;
const FOR_PEOPLE =
  /(?:^|\/)(?:readme|changelog|contributing|licen[cs]e|security|notice|code_of_conduct|release.notes)[^/]*$/i;
const MANIFEST_FOLDER = /\/\.(?:[\w-]+-|github\/)?plugin$/;
const PLUGIN_PART = /^(?:hooks|scripts|bin|lib|src|dist|servers?|mcp[\w-]*|references|rules|output-styles)\//;

/** The files of one target, and the part that each plays. */
export class Scope {
  readonly root: string;
  readonly repo: Repo;
  readonly listing: Listing;
  readonly folders: ReadonlySet<string>;
  readonly plugins: ReadonlyMap<string, Plugin>;
  readonly roles = new Map<string, Role>();
  private readonly files: ReadonlySet<string>;
  private readonly skills: ReadonlySet<string>;

  constructor(private readonly target: Target) {
    const { tree, root, only, around } = target;
    this.root = root;
    this.repo = new Repo(tree, root);
    this.listing = only
      ? { files: only.filter((path) => tree.stat(path)?.kind === "file"), gaps: [], folderLinks: [] }
      : walk(tree, root);
    this.files = new Set(this.listing.files);
    const holders = new Set(this.listing.files.map(dirname));
    this.folders = new Set([...holders].flatMap((folder) => this.upFrom(folder)));
    const entries = this.listing.files.filter((path) => /^skill\.md$/i.test(basename(path)));
    this.skills = new Set(entries.map(dirname));

    const offers: MarketplaceEntry[] = around ? entriesFor(around, root) : [];
    const candidates = [...this.folders].filter((folder) => !MANIFEST_FOLDER.test(folder));
    const found = candidates.flatMap((folder) =>
      folder === root && offers.length > 0 ? pluginWith(this.repo, root, offers) : (pluginAt(this.repo, folder) ?? []),
    );
    this.plugins = new Map(found.map((plugin) => [plugin.root, plugin]));

    for (const path of this.listing.files) {
      const owner = this.ownerOf(path);
      const kind = this.skills.has(owner) ? undefined : PART.exec(`${basename(root)}/${relative(root, path)}`)?.[1];
      if (kind) this.roles.set(path, `${kind}s` as Role);
    }
    for (const plugin of found) {
      for (const { path } of commandsOf(plugin)) this.roles.set(path, "commands");
      for (const { path } of agentsOf(plugin)) this.roles.set(path, "agents");
    }
    for (const path of entries) this.roles.set(path, "skills");
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  /** The name under which a file is listed. One in a linked folder is listed where it really is. */
  listed(path: string): string | undefined {
    if (this.files.has(path)) return path;
    const link = this.listing.folderLinks.find(({ from }) => isInside(from, path));
    const real = link && link.to + path.slice(link.from.length);
    return real !== undefined && this.files.has(real) ? real : undefined;
  }

  /** Reads afresh, so that a large tree is never held whole. */
  open(path: string): TextFile {
    return readTextFile(this.target.tree, path);
  }

  /** `folder`, and those above it as far as the root. */
  upFrom(folder: string): string[] {
    return [...ancestors(folder)].filter((one) => isInside(this.root, one));
  }

  ownerOf(path: string): string {
    return this.upFrom(dirname(path)).find((one) => this.skills.has(one) || this.plugins.has(one)) ?? this.root;
  }

  /** No host loads it, and a skill is unlikely to use it. */
  isPeripheral(path: string): boolean {
    const owner = this.ownerOf(path);
    const inner = relative(owner, path);
    if (this.roles.has(path)) return false;
    return (
      FOR_PEOPLE.test(inner) ||
      isTestMaterial(inner) ||
      inner.endsWith(".bats") ||
      !(this.skills.has(owner) || PLUGIN_PART.test(inner))
    );
  }
}
