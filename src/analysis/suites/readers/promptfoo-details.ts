import { keyedFact } from "../../../base/fact.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { absolute, ancestors, child, dirname } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import type { Skill } from "../../../skill/skill.ts";
import { cannotRun } from "../checks/build.ts";
import { cellCheck, promptfooChecks } from "../checks/promptfoo.ts";
import { type CaseDetails, type StatedInput, type Unsupported, unsupported } from "../details.ts";
import { EARLIER_REPLIES, NEEDS_MCP } from "./case-details.ts";
import { Includes } from "./includes.ts";
import { configNamesIn, dereferenced, promptsOf, resolved } from "./promptfoo-references.ts";
import { filled, type Variables, valueText } from "./promptfoo-template.ts";
import { assertsOf, expectedCells, type Layers, variableHolders } from "./promptfoo-tests.ts";

export const SKILL_FILE = /^file:\/\/.*SKILL\.md$/;

/** For each file of tests that a config in this folder refers to, that config. */
const configsIn = keyedFact((repo: Repo, folder): ReadonlyMap<string, Datum> => {
  const pairs = configNamesIn(repo, folder).flatMap((name) => {
    const includes = new Includes(repo);
    const config = includes.data(child(folder, name));
    return (
      config
        ?.all("tests")
        .flatMap((tests) => (tests.isMap ? [] : includes.follow(tests)))
        .map(({ file }) => [file.path, config] as const) ?? []
    );
  });
  return new Map(pairs);
});

/** A file of tests that is named after its skill is found without the config that runs it. */
function configOf(repo: Repo, root: Datum): Datum {
  if (root.get("providers", "targets", "prompts")) return root;
  const { path } = root.file;
  return [...ancestors(dirname(path))].map((folder) => configsIn(repo, folder).get(path)).find(Boolean) ?? root;
}

/** A variable that would paste the skill in, or that cannot be read, is left without a value. */
function variablesOf(repo: Repo, base: string, holders: readonly Datum[]): Variables {
  const pairs = holders.flatMap((holder) =>
    holder.keys.map((key) => {
      const written = holder.get(key) as Datum;
      const value = written.isList && written.items.length === 1 ? (written.items[0] as Datum) : written;
      if (typeof value.value !== "string") return [key, value.value];
      const text = SKILL_FILE.test(value.text) ? undefined : valueText(repo, base, value);
      return [key, typeof text === "string" ? text : undefined];
    }),
  );
  return Object.fromEntries(pairs);
}

/** Of a config's prompts, the one that can be filled. Where it compares with and without the skill, that is the latter. */
function promptOf(repo: Repo, base: string, templates: readonly Datum[], vars: Variables): string | Unsupported {
  const prompts = templates.map((written) => {
    const source = written.scalar("raw", "id") ?? written;
    const template = SKILL_FILE.test(source.text)
      ? unsupported("its prompt is the skill itself")
      : valueText(repo, base, source);
    if (typeof template !== "string") return template;
    return /^\s*(?:\[\s*\{\s*"role"|- role:)/.test(template) ? unsupported(EARLIER_REPLIES) : filled(template, vars);
  });
  const usable = [...new Set(prompts.filter((one) => typeof one === "string"))];
  return usable.length > 1 ? unsupported("its config has several prompts") : (usable[0] ?? (prompts[0] as Unsupported));
}

function workingFolder(repo: Repo, base: string, written: Datum): StatedInput {
  const from = absolute(base, written.text);
  return repo.stat(from)?.kind === "folder"
    ? { to: ".", from }
    : unsupported("its `working_dir` is not a folder in the repository");
}

/** `plain` is the prompt of a test that has no template. */
export function promptfooDetails(skill: Skill, root: Datum, layers: Layers, plain: string): CaseDetails {
  const { repo } = skill;
  const config = configOf(repo, root);
  const base = dirname(config.file.path);
  const includes = new Includes(repo);
  // Paths in the files that it includes may start from its folder.
  includes.open(config.file.path);
  const test = layers.at(-1) as Datum;
  const [defaults] = resolved(config.get("defaultTest"), includes);
  const inherited = defaults ? [defaults, ...layers] : layers;
  const holders = variableHolders(inherited, includes);
  // A test with neither `vars` nor `assert` may be a bare record of variables.
  const vars = variablesOf(repo, base, test.get("vars", "assert") ? holders : [...holders, test]);
  const option = (key: string): Datum | undefined =>
    inherited.map((layer) => dereferenced(layer.get("options"), includes)?.get(key)).findLast(Boolean);
  const templates = promptsOf(config, includes);
  const bare = templates.length > 0 ? promptOf(repo, base, templates, vars) : plain;
  const prompt =
    typeof bare === "string" ? `${option("prefix")?.exact ?? ""}${bare}${option("suffix")?.exact ?? ""}` : plain;

  const shared = option("disableDefaultAsserts")?.value === true || !defaults ? [] : [defaults];
  const checks = [
    ...[...shared, ...layers]
      .flatMap((layer) => assertsOf(layer, includes))
      .flatMap((node) => promptfooChecks(node, { skill, base, vars, prompt })),
    ...layers.flatMap(expectedCells).map(({ text }) => cellCheck(text)),
  ];
  const providers = [...test.all("provider"), ...config.all("providers", "targets")].flatMap((one) =>
    one.all("config"),
  );
  const setting = (...keys: string[]): Datum | undefined => providers.map((one) => one.get(...keys)).find(Boolean);
  const folder = setting("working_dir");
  return {
    name: test.scalar("id", "description", "__description")?.text,
    prompts: [prompt],
    checks: option("transform")
      ? checks.map((one) => (one.aboutSkill ? one : cannotRun(one.text, "it transforms the answer first")))
      : checks,
    inputs: folder ? [workingFolder(repo, base, folder)] : [],
    turns: setting("max_turns")?.value === undefined ? undefined : Number(setting("max_turns")?.value),
    threshold: inherited.map((layer) => layer.count("threshold")).findLast((one) => one !== undefined),
    obstacle: typeof bare === "string" ? undefined : bare.reason,
    taskObstacle: setting("mcp", "mcp_servers") ? NEEDS_MCP : undefined,
  };
}
