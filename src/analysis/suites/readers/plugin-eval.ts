import type { Datum } from "../../../skill/facts/datum.ts";
import { frontmatterBlock } from "../../../skill/facts/frontmatter-block.ts";
import { ancestors, basename, child, dirname, isInside } from "../../../skill/paths.ts";
import type { Skill } from "../../../skill/skill.ts";
import { pluginGrader } from "../checks/plugin-eval.ts";
import { SCRIPT_FOLDER } from "../checks/script.ts";
import { parseData } from "../data/parse.ts";
import { type CaseDetails, type Unsupported, unsupported } from "../details.ts";
import { EVAL_FOLDER } from "../find/names.ts";
import { patternRejections } from "../rejections/patterns.ts";
import type { SuiteScript } from "../runnable/types.ts";
import { type EvalAssertion, type EvalProblem, type EvalText, type EvalTrigger, textAt } from "../types.ts";
import { workspacePath } from "../workspace-path.ts";
import { assertionsOf, code, prose } from "./case.ts";
import { EARLIER_REPLIES, exactText, NEEDS_MCP } from "./case-details.ts";
import { contentsOf, inputAt } from "./case-inputs.ts";
import type { Includes } from "./includes.ts";
import { markOf } from "./marks.ts";
import type { SuiteContent } from "./reader.ts";

interface Page {
  readonly fields: Datum | undefined;
  readonly body?: EvalText;
}

const DEFAULT_RUNS = 3;

function readPage(path: string, includes: Includes): Page {
  const file = includes.open(path);
  const block = frontmatterBlock(file);
  const fields = block && parseData(file, includes.problems, "YAML", file.text.slice(0, block.yaml.end));
  return { fields, body: textAt(file, block?.bodyStart) };
}

function isSkillCall({ fields }: Page): boolean {
  return fields?.get("type")?.text === "tool_used" && fields.get("tool")?.text === "Skill";
}

/** `min: 0` without `max: 0` asserts nothing. */
function labelOf({ fields }: Page): EvalTrigger {
  return fields?.count("max") === 0 ? "no" : fields?.count("min") === 0 ? "unknown" : "yes";
}

function checksOf({ fields, body }: Page): EvalAssertion[] {
  const type = fields?.get("type")?.text ?? "llm";
  if (body?.text) return [type === "llm" ? prose(body) : code(body)];
  if (type === "llm") return fields?.all("criteria", "rubric", "prompt").map(prose) ?? [];
  const [first] = fields ? assertionsOf(fields) : [];
  return first ? [code(first.wording)] : [];
}

/** The words of an `input_match` pattern, any of which may be a skill's name. */
function namesIn(calls: readonly Page[], label: EvalTrigger): string[] {
  return calls.flatMap((call) => {
    const pattern = (labelOf(call) === label && call.fields?.get("input_match")?.text) || "";
    return pattern.replace(/\\[a-z]|\[[^[\]]*\]|"skill"/gi, " ").match(/[a-z\d][\w-]+/gi) ?? [];
  });
}

/** It may use what lies beside it, which is removed again before the agent starts. */
function scaffoldOf(skill: Skill, folder: string, script: Datum): SuiteScript | Unsupported {
  const path = workspacePath(script.text);
  if (!path || !/^[\w./-]+$/.test(path) || !skill.repo.stat(child(folder, path)))
    return unsupported("its scaffold script is not a file in its folder");
  const beside = contentsOf(skill.repo, folder, (name) => ["graders", "case.yaml", "prompt.md"].includes(name));
  return {
    command: `bash -c "bash ${SCRIPT_FOLDER}/${path} && rm -r ${SCRIPT_FOLDER}"`,
    inputs: beside.map((input) => ({ ...input, to: `${SCRIPT_FOLDER}/${input.to}` })),
  };
}

/** Mocks may lie in the case, in the folder of evals, or in any group between the two. */
function hasMocks({ repo }: Skill, folder: string): boolean {
  const above = [...ancestors(dirname(folder))].filter((one) => isInside(repo.root, one));
  const top = above.findIndex((one) => EVAL_FOLDER.test(basename(one)));
  return [folder, ...above.slice(0, Math.max(top, 0) + 1)].some((one) => repo.stat(child(one, "mocks")));
}

function detailsOf(
  skill: Skill,
  folder: string,
  prompt: EvalText,
  fields: readonly Datum[],
  graders: readonly Page[],
): CaseDetails {
  const field = (key: string): Datum | undefined => fields.map((one) => one.get(key)).find(Boolean);
  const [seconds, turns] = ["timeout_seconds", "max_turns"].map((key) =>
    fields.map((one) => one.count(key)).find(Boolean),
  );
  const context = field("context");
  return {
    name: field("name")?.text || basename(folder),
    prompts: [exactText(prompt)],
    checks: graders.flatMap((grader) => pluginGrader(skill, grader.fields, grader.body?.text)),
    expectedOutput: graders.length > 0 ? field("expected_outcome")?.text : undefined,
    inputs: context
      ?.all("add_dirs")
      .map((path) => inputAt(skill, path, workspacePath(path.text) ?? basename(path.text), [folder])),
    setup: context?.all("scaffold_script").map((script) => scaffoldOf(skill, folder, script)),
    seconds,
    turns,
    obstacle: context?.get("history_file") && EARLIER_REPLIES,
    taskObstacle: hasMocks(skill, folder) ? NEEDS_MCP : undefined,
  };
}

function gradersOf(folder: string, settings: Datum | undefined, includes: Includes): Page[] {
  const pages: Page[] = [
    ...(settings?.all("graders").map((fields) => ({ fields })) ?? []),
    ...includes.repo
      .list(child(folder, "graders"))
      .flatMap(({ name }) => (name.endsWith(".md") ? readPage(child(folder, `graders/${name}`), includes) : [])),
  ];
  // Beside a real grader, a page with no frontmatter is a note, which the runner passes over.
  return pages.some(({ fields }) => fields) ? pages.filter(({ fields }) => fields) : pages;
}

/** A case of `claude plugin eval`. */
export function readPluginEval(
  folder: string,
  names: ReadonlySet<string>,
  includes: Includes,
): SuiteContent | undefined {
  if (!names.has("case.yaml") && !(names.has("prompt.md") && names.has("graders"))) return undefined;
  const settings = names.has("case.yaml") ? includes.data(child(folder, "case.yaml")) : undefined;
  const page = names.has("prompt.md") ? readPage(child(folder, "prompt.md"), includes) : undefined;
  const stated = (settings?.get("execution") ?? settings)?.get("prompt");
  const prompt = page?.body?.text ? page.body : (stated ?? page?.body);
  const graders = gradersOf(folder, settings, includes);
  const calls = graders.filter(isSkillCall);
  const anySkill = calls.find(({ fields }) => !fields?.get("input_match"));
  const context = settings?.get("context");
  const one = prompt && {
    prompt,
    assertions: graders.filter((grader) => !isSkillCall(grader)).flatMap(checksOf),
    files: context?.all("add_dirs", "scaffold_script", "history_file").filter(({ text }) => /^\S+$/.test(text)) ?? [],
    hasContext: context !== undefined,
    trigger: anySkill ? labelOf(anySkill) : "unknown",
    trials: page?.fields?.count("runs") ?? settings?.count("runs") ?? DEFAULT_RUNS,
    labels: basename(folder),
    placeholder: markOf(page?.fields, settings),
    reaches: namesIn(calls, "yes"),
    avoids: namesIn(calls, "no"),
    details: (skill: Skill) =>
      detailsOf(
        skill,
        folder,
        prompt,
        [page?.fields, settings?.get("execution"), settings].filter((fields) => fields !== undefined),
        graders,
      ),
  };
  const rejections = (): EvalProblem[] =>
    one?.placeholder ? [] : graders.flatMap(({ fields }) => (fields ? patternRejections(fields, "any", true) : []));
  return { format: "claude-plugin-eval", cases: one ? [one] : [], rejections };
}
