import { keyedFact } from "../../../../../src/base/fact.ts";
import { fact, type Skill } from "../../../../../src/kit.ts";
import { filesAt } from "../../../../../src/skill/facts/package.ts";
import { ancestors, child, dirname, isInside } from "../../../../../src/skill/paths.ts";
import type { Repo } from "../../../../../src/skill/repo.ts";
import { BROUGHT, DISTRIBUTIONS } from "./known.ts";
import { installedBy, isNamed, normal } from "./naming.ts";
import type { Need } from "./needed.ts";
import { foldersAround, outerSources, ownSources, type Source } from "./sources.ts";

/** These fetch what a script imports by themselves. */
const FETCHES = /\b(?:bun|bunx|deno)\b|BUN_X/;
const CHANGES_SEARCH = /\bsys\.path\b|PYTHONPATH|\baddsitedir\b|\bsys\.modules\b/;
const NPM_INSTALL = /\b(?:npx|npm i|npm install)(?: -[\w-]+){0,3} (?:@[\w.-]+\/)?([\w-]+)/g;
const MOST_FILES = 5000;
const KNOWN = new Set([...BROUGHT.keys(), ...[...DISTRIBUTIONS].flat(2)].map(normal));

const allSources = fact((skill: Skill): Source[] => [...ownSources(skill), ...outerSources(skill)]);

/** The Python modules and packages below a folder. */
const modulesIn = keyedFact((repo: Repo, root: string): Set<string> => {
  const modules = filesAt(repo, root, MOST_FILES).filter((path) => path.endsWith(".py"));
  return new Set(modules.flatMap((path) => path.slice(root.length, -".py".length).split("/")));
});

/** The nearest folders are searched by themselves, as a large repository is not listed in full. */
function hasNamesake(skill: Skill, name: string): boolean {
  const folders = [...foldersAround(skill).slice(0, 2), skill.repo.root];
  return folders.some((folder) => modulesIn(skill.repo, folder).has(name));
}

/** The modules that install `name` along with themselves, directly or not. */
function bringersOf(name: string): string[] {
  const found = new Set([name]);
  for (const one of found) for (const [other, brought] of BROUGHT) if (brought.includes(one)) found.add(other);
  return [...found].slice(1);
}

function isProvidedToPython(skill: Skill, name: string, needs: readonly Need[]): boolean {
  const [own, all] = [ownSources(skill), allSources(skill)];
  const installed = new Set(all.flatMap(installedBy));
  const imported = needs.filter((need) => need.runtime === "python" && need.name !== name).map((need) => need.name);
  const isInstalled = (module: string): boolean =>
    [module, ...(DISTRIBUTIONS.get(module) ?? [])].some((one) => installed.has(normal(one))) ||
    (imported.includes(module) && isNamed(all, module, "python"));
  if (bringersOf(name).some(isInstalled)) return true;
  // A distribution that is not known here may hold it, or bring it.
  if ([...installed].some((one) => !KNOWN.has(one))) return true;
  if (imported.some((one) => !KNOWN.has(normal(one)) && isNamed(all, one, "python"))) return true;
  const changesSearch = own.some(({ text }) => CHANGES_SEARCH.test(text));
  return DISTRIBUTIONS.has(name)
    ? changesSearch && hasNamesake(skill, name)
    : changesSearch || hasNamesake(skill, name);
}

/** A package named after the skill is its own, whose manifest is not here. */
function installsItself({ entry, folder }: Skill): boolean {
  const installed = [...entry.text.matchAll(NPM_INSTALL)].map(([, name]) => name);
  return installed.includes(folder);
}

function isProvidedToNode(skill: Skill, { name, file }: Need): boolean {
  if (FETCHES.test(file.lines.textOf(1)) || FETCHES.test(skill.entry.text) || /\b(?:Bun|Deno)\./.test(file.text))
    return true;
  if (installsItself(skill)) return true;
  const above = [...ancestors(dirname(file.path))].filter((folder) => isInside(skill.dir, folder));
  return above.some((folder) => skill.repo.stat(child(folder, `node_modules/${name}`)));
}

/** Whether a reader is told of the package, or may have it without being told. */
export function isProvided(skill: Skill, need: Need, needs: readonly Need[]): boolean {
  const { name, runtime } = need;
  if (isNamed(ownSources(skill), name, runtime) || isNamed(outerSources(skill), name, runtime)) return true;
  return runtime === "python" ? isProvidedToPython(skill, name, needs) : isProvidedToNode(skill, need);
}
