import { wordSet } from "../../../src/base/text/collections.ts";
import { extensionOf, isTestMaterial } from "../../../src/skill/file-kinds.ts";
import { basename } from "../../../src/skill/paths.ts";

export { isSample } from "../../../src/skill/samples.ts";

// What a file's name or place says about it.

export function stemOf(path: string): string {
  const extension = extensionOf(path);
  return basename(extension ? path.slice(0, -extension.length - 1) : path);
}

/** Empty for the skill's own folder. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Empty for a file beside SKILL.md. */
export function topFolderOf(path: string): string {
  return path.slice(0, Math.max(0, path.indexOf("/")));
}

/** Each folder that holds `path`, innermost first, without the skill's own. */
export function* foldersAbove(path: string): Generator<string> {
  for (let folder = folderOf(path); folder; folder = folderOf(folder)) yield folder;
}

/** Folders that skills have by custom. */
export const RESOURCE_FOLDERS = wordSet(
  "references reference scripts assets resources templates examples rules workflows",
);

const ABOUT_THE_SKILL =
  /^(?:(?:readme|licen[cs]e|copying|notice|(?:change|creation|evolution|revision)[-_]?log|skill)(?:(?:[._]|-(?=ja|zh|ko|cn|en))[a-z]{2}(?:-\w+)?)?(?:\.\w+)?|third[-_]party.*|.*[-_. ]licen[cs]e(?:\.txt)?|(?:.*-)?ofl\.txt)$/i;
const ABOUT_WITH_SUFFIX = /^(?:README|LICEN[CS]E|COPYING|NOTICE|CHANGELOG)[-_.]/;
const PROJECT_DOCUMENTS = wordSet(
  "AGENTS CLAUDE GEMINI CONTRIBUTING CONTRIBUTORS AUTHORS CODEOWNERS CODE_OF_CONDUCT SECURITY CHANGES HISTORY VERSION " +
    "CITATION ATTRIBUTION ATTRIBUTIONS CREDITS OWNERS MAINTAINERS SOURCES INSTALL TODO ABOUT MAINTAINING PROVENANCE",
);
const MANIFEST =
  /^(?:package(?:-lock)?\.json|[jt]sconfig.*\.json|requirements.*\.txt|pyproject\.toml|setup\.(?:py|cfg)|(?:pytest|tox|mypy)\.ini|ruff\.toml|pnpm-.*\.yaml|.*\.(?:lockb?|csproj|sln|d\.ts|pyi|pyc|sig)|go\.(?:mod|sum)|Cargo\.toml|Gemfile|Pipfile|Makefile|Dockerfile|pom\.xml|deno\.jsonc?|biome\.json|[\w-]+\.config\.[cm]?[jt]s|__init__\.py|py\.typed|Thumbs\.db)$/;
/** Read by a host, a registry or an installer. */
const METADATA =
  /^(?:agents\/[^/]+\.ya?ml|_?(?:meta|metadata|manifest|skill[\w.-]*|benchmark|card|tile|plugin|marketplace|gemini-extension)\.(?:json|ya?ml|toml)|skill[-_]card\.md|BENCHMARK\.md)$/i;

/** A name that any project may have, so that alone it does not mean the skill's copy. */
export function isProjectFileName(name: string): boolean {
  return ABOUT_THE_SKILL.test(name) || ABOUT_WITH_SUFFIX.test(name) || PROJECT_DOCUMENTS.has(stemOf(name));
}

export function isManifest(name: string): boolean {
  return MANIFEST.test(name);
}

/** Found by people or tools without being named. */
export function isConventional(path: string): boolean {
  const name = basename(path);
  // `_template.md` and the like serve those who maintain the folder.
  const isHidden = path.startsWith(".") || path.includes("/.") || (name.startsWith("_") && name.endsWith(".md"));
  // Scenarios to try the skill on are kept beside SKILL.md, as `test-pressure.md`.
  if (/^test[-_][^/]*\.md$/.test(path)) return true;
  return isHidden || isProjectFileName(name) || isManifest(name) || METADATA.test(path) || isTestMaterial(path);
}
