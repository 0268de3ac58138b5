import type { Datum } from "../../../skill/facts/datum.ts";
import { basename, child, dirname } from "../../../skill/paths.ts";
import { textAt } from "../types.ts";
import { code } from "./case.ts";
import { harborDetails } from "./harbor-details.ts";
import type { Includes } from "./includes.ts";
import { markOf } from "./marks.ts";
import type { SuiteContent } from "./reader.ts";
import { graderOf } from "./skillgrade.ts";

export function isHarborTask(names: ReadonlySet<string>): boolean {
  if (names.has("task.toml") && names.has("steps")) return true;
  const hasPrompt = names.has("instruction.md") || names.has("task.md");
  return (
    hasPrompt && (names.has("task.toml") || names.has("verifier") || (names.has("tests") && names.has("environment")))
  );
}

/** The folders of a task's steps, in order. Undefined if one has no instruction, as the task then cannot run. */
function stepFolders(settings: Datum | undefined, includes: Includes): string[] | undefined {
  const names = settings?.all("steps").flatMap((step) => step.scalar("name") ?? []) ?? [];
  const pages = names.map((name) => includes.existing(name.holding(`steps/${name.text}/instruction.md`)));
  return pages.every((page) => page !== undefined) ? pages.map(({ path }) => dirname(path)) : undefined;
}

/** A task of Harbor, SkillsBench or skill-eval. It holds the skills that it tests. */
export function readHarbor(folder: string, names: ReadonlySet<string>, includes: Includes): SuiteContent | undefined {
  if (!isHarborTask(names)) return undefined;
  const { repo } = includes;
  const settings = names.has("task.toml") ? includes.data(child(folder, "task.toml")) : undefined;
  const steps = names.has("steps") ? stepFolders(settings, includes) : [];
  const own = ["instruction.md", "task.md"].filter((name) => names.has(name)).slice(0, 1);
  const pages = steps?.length
    ? steps.map((step) => child(step, "instruction.md"))
    : own.map((name) => child(folder, name));
  const prompts = pages.map((page) => textAt(includes.open(page)));
  const [prompt] = prompts;
  const about = ["environment/skills", "skills"].flatMap((holder) =>
    repo.list(child(folder, holder)).map(({ name }) => name),
  );
  if (!steps || !prompt) return { format: "harbor", cases: [], about };
  const scripts = [child(folder, "verifier"), ...[folder, ...steps].map((one) => child(one, "tests"))].flatMap(
    (holder) =>
      repo
        .list(holder)
        .filter(({ name, kind }) => kind === "file" && /\.(?:sh|py|[cm]?[jt]s)$/.test(name))
        .map(({ name }) => code(textAt(includes.open(child(holder, name))))),
  );
  const graders = settings?.all("graders").flatMap((grader) => graderOf(grader, includes)) ?? [];
  const assertions = [...graders, ...scripts];
  return {
    format: graders.length > 0 ? "skill-eval" : "harbor",
    cases: [
      {
        prompt,
        assertions,
        files: [],
        hasContext: true,
        trigger: "unknown",
        labels: basename(folder),
        placeholder: markOf(settings),
        details: () =>
          harborDetails(
            repo,
            folder,
            settings,
            prompts.map(({ text }) => text),
            steps,
          ),
      },
    ],
    about,
  };
}
