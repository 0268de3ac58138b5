import { keyedFact } from "../../../../../src/base/fact.ts";
import type { Skill } from "../../../../../src/kit.ts";
import { isCode, isTestMaterial } from "../../../../../src/skill/file-kinds.ts";
import { basename } from "../../../../../src/skill/paths.ts";
import { isRun } from "../../commands.ts";
import { around } from "../../context.ts";
import { folderOf, isSample, topFolderOf } from "../../conventions.ts";
import { fileGraph } from "../../graph.ts";

const COPIES =
  /\b(?:cp|copy|copied|paste|adapt|starting point|reference (?:\w+ )?implementation|for reference|template|boilerplate|skeleton|(?:an?|the) (?:example|sample|starter)|in(?:to)? (?:your|the user['’]s) (?:project|app|repo\w*|codebase))\b/i;
const CONFIG = /\.(?:d|config|conf)\.[cm]?[jt]s$|^setup\.py$/;
const IS_PROGRAM = /^#!|__name__ == ["']__main__|\b(?:sys|process)\.argv\b/;

/** Samples and tests run in another project, with its packages. */
export function isForElsewhere(path: string): boolean {
  return isSample(`${folderOf(path)}/`) || isTestMaterial(path) || CONFIG.test(basename(path));
}

/** What the documents tell the agent to do with a script, if they say. */
const useOf = keyedFact((skill: Skill, path: string): "run" | "copy" | undefined => {
  const uses = fileGraph(skill).documents.flatMap(({ file, mentions }) =>
    mentions
      .filter((mention) => mention.target === path || mention.path === basename(path))
      .map((mention) => ({ file, mention, ...around(file, mention) })),
  );
  const runs = uses.filter(({ file, mention, before }) => isRun(file, mention) || /\brun `$/i.test(before));
  if (runs.some(({ mention }) => mention.target === path)) return "run";
  if (uses.some(({ before, after }) => COPIES.test(`${before} ${after}`))) return "copy";
  return runs.length > 0 ? "run" : undefined;
});

/** Whether the skill has its agent run a script where it lies, or run one that imports it. */
export function isStartedInPlace(skill: Skill, path: string): boolean {
  const { reached } = fileGraph(skill);
  for (let one: string | undefined = path; one !== undefined && isCode(one); one = reached.get(one)?.from) {
    const use = useOf(skill, one);
    if (use) return use === "run";
    if (!reached.has(one) || isSample(one) || isForElsewhere(one)) return false;
    const folder = topFolderOf(one);
    const isNamedByCode = isCode(reached.get(one)?.from ?? "SKILL.md");
    if (/^(?:scripts?|bin)$/.test(folder) && !isNamedByCode) return true;
    if (/^(?:|scripts?|bin|tools|hooks)$/.test(folder) && IS_PROGRAM.test(skill.open(one)?.text ?? "")) return true;
  }
  return false;
}
