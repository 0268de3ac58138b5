import { keyedFact } from "../../../../../src/base/fact.ts";
import { fact, type Skill, textFiles } from "../../../../../src/kit.ts";
import { CONTEXT_FILES, filesAt } from "../../../../../src/skill/facts/package.ts";
import { canNameFiles, extensionOf, isCode, isTestMaterial } from "../../../../../src/skill/file-kinds.ts";
import { ancestors, basename, child, dirname, isInside, relative } from "../../../../../src/skill/paths.ts";
import { type Plugin, pluginOf } from "../../../../../src/skill/plugins/plugin.ts";
import type { Repo } from "../../../../../src/skill/repo.ts";

/** A text that may name a package. In a `manifest` every name is one, and in `code` only a remark or a command is. */
export interface Source {
  readonly kind: "manifest" | "prose" | "code";
  readonly text: string;
}

const MANIFEST =
  /^(?:[\w.-]*(?:requirements|constraints)[\w.-]*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|(?:environment|conda)\.ya?ml|pixi\.toml|package(?:-lock)?\.json|deno\.jsonc?|import_map\.json|[jt]sconfig\.json|(?:uv|poetry|yarn|bun)\.lock|pnpm-lock\.yaml|(?:flake|shell)\.nix)$/i;
const GUIDE = /^(?:readme|install|setup|requirements|dependencies|prerequisites|Dockerfile|Makefile)\b/i;
/** Where a plugin sets itself up. */
const SETUP_FOLDERS = ["hooks", "commands", "scripts", "bin"];
const MOST_SETUP_FILES = 60;

function sourceOf(path: string, text: string): Source {
  const name = basename(path);
  if (MANIFEST.test(name) || /(?:^|\/)requirements\/[^/]+\.txt$/.test(path)) return { kind: "manifest", text };
  return { kind: isCode(path) && (extensionOf(path) !== "" || text.startsWith("#!")) ? "code" : "prose", text };
}

export const ownSources = fact((skill: Skill): Source[] =>
  textFiles(skill).flatMap(({ path, text }) => {
    const inner = relative(skill.dir, path);
    const counts = MANIFEST.test(basename(inner)) || (canNameFiles(inner) && !isTestMaterial(inner));
    return counts ? sourceOf(inner, text) : [];
  }),
);

const sourcesAt = keyedFact((repo: Repo, folder: string): Source[] =>
  repo
    .list(folder)
    .filter(
      ({ name, kind }) =>
        kind !== "folder" && (MANIFEST.test(name) || GUIDE.test(name) || CONTEXT_FILES.includes(name)),
    )
    .map(({ name }) => sourceOf(name, repo.open(child(folder, name)).text)),
);

/** Read as code, since all that bears on a skill there is what it says to install. */
const setupOf = fact(({ repo, root }: Plugin): Source[] => {
  const skills = repo.list(child(root, "skills")).map(({ name }) => child(root, `skills/${name}/SKILL.md`));
  const files = SETUP_FOLDERS.flatMap((name) => filesAt(repo, child(root, name), MOST_SETUP_FILES));
  return [...files, ...skills].filter(canNameFiles).map((path) => {
    const source = sourceOf(path, repo.open(path).text);
    return source.kind === "manifest" ? source : { ...source, kind: "code" };
  });
});

export function foldersAround({ repo, dir }: Skill): string[] {
  return [...ancestors(dirname(dir))].filter((folder) => isInside(repo.root, folder));
}

/** The manifests and guides of its plugin and its repository. */
export function outerSources(skill: Skill): Source[] {
  const plugin = pluginOf(skill);
  return [
    ...foldersAround(skill).flatMap((folder) => sourcesAt(skill.repo, folder)),
    ...(plugin ? setupOf(plugin) : []),
  ];
}
