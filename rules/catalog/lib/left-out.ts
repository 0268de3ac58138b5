import { keyedFact } from "../../../src/base/fact.ts";
import { fact } from "../../../src/kit.ts";
import { NEVER_ENTERED } from "../../../src/skill/bundle.ts";
import { ancestors, basename, child, dirname, isInside } from "../../../src/skill/paths.ts";
import { entriesIn } from "../../../src/skill/plugins/marketplace.ts";
import { commandsOf } from "../../../src/skill/plugins/parts.ts";
import { type DeclaredPath, declaredPaths, type Plugin, pluginAt } from "../../../src/skill/plugins/plugin.ts";
import {
  claudeInstalls,
  claudeSkills,
  isSkillFolder,
  skillsBelow,
  strayFolders,
} from "../../../src/skill/plugins/skills.ts";
import type { Repo } from "../../../src/skill/repo.ts";

/** Skills of one folder that no install of their plugin loads, for one reason. */
export interface LeftOut {
  /** `unlisted`: a list names their neighbours. `too-deep`: they lie below a folder that is read one level down. */
  readonly why: "unlisted" | "too-deep" | "covered" | "beside-manifest" | "stray";
  readonly dirs: readonly string[];
  readonly list: DeclaredPath | undefined;
}

const DEEPEST = 4;
/** Such a folder is kept out on purpose. */
export const WITHHELD =
  /^[._]|(?:^|[-_])(?:archived?|deprecated|retired|legacy|drafts?|wip|in-progress|experimental|internal|private|personal|disabled|templates?|shared|common|i18n|locales|translations)$/i;

/** The skills at or below `folder`, without those inside another. */
export const skillsWithin = keyedFact((repo: Repo, folder: string): string[] => {
  const below = (dir: string, depth: number): string[] => {
    if (isSkillFolder(repo, dir)) return [dir];
    const inner = depth < DEEPEST ? repo.list(dir).filter(({ kind }) => kind !== "file") : [];
    return inner.flatMap(({ name, kind }) =>
      NEVER_ENTERED.has(name) ? [] : below(child(dir, name), kind === "link" ? DEEPEST : depth + 1),
    );
  };
  return below(folder, 0);
});

const shippedBy = fact((plugin: Plugin): string[] =>
  claudeInstalls(plugin).flatMap((entry) => claudeSkills(plugin, entry)),
);

/** The folder names of all that the marketplaces at or above `root` ship. Links and copies keep a skill's name. */
export const namesOnOffer = keyedFact((repo: Repo, root: string): ReadonlySet<string> => {
  const roots = [...ancestors(root)].flatMap((folder) => (isInside(repo.root, folder) ? entriesIn(repo, folder) : []));
  const plugins = new Set(
    [root, ...roots.flatMap((entry) => entry.root ?? [])].flatMap((one) => pluginAt(repo, one) ?? []),
  );
  return new Set(
    [...plugins].flatMap(shippedBy).flatMap((dir) => [dir, repo.realPath(dir) ?? dir].map((one) => basename(one))),
  );
});

function reasonFor(plugin: Plugin, folder: string): Omit<LeftOut, "dirs"> | undefined {
  const { root } = plugin;
  const lists = declaredPaths(plugin).filter(({ key, host }) => key === "skills" && host === "claude-code");
  // A dead path beside them, or one that Claude Code refuses, is the likely cause, and has its own finding.
  if (lists.some(({ found, path }) => found !== "folder" && (isInside(folder, path) || path.includes("*"))))
    return undefined;
  if (isInside(child(root, ".claude-plugin"), folder)) return { why: "beside-manifest", list: undefined };
  if (strayFolders(plugin).includes(folder)) return { why: "stray", list: undefined };
  const neighbour = lists.find(({ path }) => dirname(path) === folder && isSkillFolder(plugin.repo, path));
  if (neighbour) return { why: "unlisted", list: neighbour };
  const usual = child(root, "skills");
  if (folder === usual && isSkillFolder(plugin.repo, folder)) return { why: "covered", list: undefined };
  if (folder === usual) return { why: "unlisted", list: lists.find(({ entry }) => entry) };
  const read = [usual, ...lists.map(({ path }) => path)].filter((one) => one !== root && isInside(one, folder));
  const top = read.find((one) => one !== folder);
  if (top === undefined) return undefined;
  const between = [...ancestors(folder)].filter((one) => one !== top && isInside(top, one));
  if (between.some((one) => WITHHELD.test(basename(one)) || isSkillFolder(plugin.repo, one))) return undefined;
  // A list that picks from other groups shows that the author knows, and chose.
  const isChoosing = lists.some(({ path }) => path !== top && isInside(top, dirname(path)) && dirname(path) !== top);
  return isChoosing ? undefined : { why: "too-deep", list: lists.find(({ path }) => path === top) };
}

/** The skills straight in `folder` that the plugin seems to hold, and that Claude Code never gets. */
export const leftOutOf = keyedFact((plugin: Plugin, folder: string): LeftOut | undefined => {
  const { repo, root, manifests } = plugin;
  if (claudeInstalls(plugin).length === 0 || manifests.some(({ fault }) => fault)) return undefined;
  const shipped = new Set(shippedBy(plugin));
  const unshipped = skillsBelow(repo, folder).filter((dir) => !shipped.has(dir) && !WITHHELD.test(basename(dir)));
  const reason = unshipped.length > 0 ? reasonFor(plugin, folder) : undefined;
  // A skill that is made from a command is for the hosts that have none.
  const isOffered = (name: string): boolean =>
    namesOnOffer(repo, root).has(name) || commandsOf(plugin).some((command) => command.name === name);
  const dirs = reason ? unshipped.filter((dir) => !isOffered(basename(dir))) : [];
  return reason && dirs.length > 0 ? { ...reason, dirs } : undefined;
});
