import { groupBy } from "../../../src/base/text/collections.ts";
import { type Diagnostic, fact, type Skill, type TextFile } from "../../../src/kit.ts";
import { isRun } from "./commands.ts";
import { fileGraph, reachedScripts } from "./graph.ts";
import { type LocalModule, localModules } from "./local-modules.ts";
import { isListedInFull } from "./missing.ts";
import { related } from "./related.ts";
import { lookUp } from "./resolve.ts";
import { quotePath } from "./respell.ts";

/** Where a skill keeps its programs. Code elsewhere, as among the references, is mostly there to be copied. */
const PROGRAMS = /^(?:(?:scripts?|bin|lib|src|tools|hooks)\/|[^/]+$)/i;
/** A build, an install or the user makes these. */
const MADE =
  /(?:^|\/)(?:node_modules|vendor|dist|build|out|target|pkg|_*generated_*|gen)(?:\/|$)|[._](?:generated|gen|local)\b|_pb2|_version$|(?:^|\/)(?:config|secrets?|credentials|\.?env)(?:\.\w+)?$/;

interface BrokenImport {
  readonly file: TextFile;
  readonly at: LocalModule;
  readonly fault: string;
  readonly help: string;
}

const commands = fact((skill: Skill): Set<string> => {
  const run = fileGraph(skill).documents.flatMap(({ file, mentions }) => mentions.filter((one) => isRun(file, one)));
  return new Set(run.map(({ target }) => target));
});

function faultOf(skill: Skill, { path, tried }: LocalModule): Pick<BrokenImport, "fault" | "help"> | undefined {
  // What lies outside the skill is not known from its listing.
  if (path === "" || /^\.\.(?:\/|$)/.test(path) || MADE.test(path)) return undefined;
  const all = tried.flatMap((one) => lookUp(skill, one) ?? []);
  const found = all.filter(({ status }) => status === "found");
  if (found.some(({ target }) => !skill.repo.local.isIgnored(skill.pathOf(target)))) return undefined;
  if (found.length > 0) {
    const help = "Narrow the `.gitignore` rule, and commit the file.";
    return { fault: "is ignored by git, so in a fresh clone the script fails when it imports it", help };
  }
  if (all[0]) {
    const fault = `is spelled ${quotePath(all[0].target)} in the skill, so the import fails where case matters, as on Linux`;
    return { fault, help: "Correct the import, or rename the file." };
  }
  return {
    fault: "is not in the skill, so the script fails when it imports it",
    help: "Add the file, or correct the import. If it was never committed, see whether a `.gitignore` keeps it out.",
  };
}

function* brokenImports(skill: Skill): Generator<BrokenImport> {
  for (const [path, file] of reachedScripts(skill)) {
    for (const at of localModules(skill, path, file)) {
      const fault = faultOf(skill, at);
      // A script that git ignores is not shipped either.
      if (!fault || skill.repo.local.isIgnored(file.path)) continue;
      if (PROGRAMS.test(path) || commands(skill).has(path)) yield { file, at, ...fault };
    }
  }
}

/** The files that the skill's scripts load from beside themselves, and that it does not have. */
export function* missingImports(skill: Skill): Generator<Diagnostic> {
  if (!isListedInFull(skill)) return;
  for (const [path, places] of groupBy(brokenImports(skill), ({ at }) => at.path)) {
    const [{ file, at, fault, help }, ...others] = places as [BrokenImport, ...BrokenImport[]];
    const message = `${quotePath(at.written)} ${fault}`;
    yield { file, at, severity: "warning", subject: `import ${path}`, related: related(others), message, help };
  }
}
