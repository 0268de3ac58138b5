import ignore from "ignore";
import { pathMatcher } from "../../../skill/globs.ts";
import { ancestors, basename, child, dirname, isInside, relative } from "../../../skill/paths.ts";
import { readTextFile } from "../../../skill/text-file.ts";
import { type Installed, type Override, type SettingsReader, stringsAt } from "../host.ts";
import type { Cause, Machine, Root } from "../machine.ts";

const IGNORE_FILES = [".gitignore", ".ignore", ".fdignore"];

/** The `skills` of one settings file: more folders, and patterns for the skills of its scope. */
interface Choices {
  readonly file: string;
  readonly scope: Root["scope"];
  readonly entries: readonly string[];
}

/** Unlike git, it drops a leading slash, and ties each pattern of an inner file to that file's folder. */
function patternsIn(text: string, prefix: string): string[] {
  return text
    .split(/\r?\n/)
    .filter((line) => !/^\s*(?:#|$)/.test(line))
    .map((line) => line.replace(/^(!?)\/?/, (_, negation) => negation + prefix));
}

/** It reads the ignore files from the skills folder down, and none above. */
function ignoring(machine: Machine, root: string, file: string): Cause | undefined {
  const folders = [...ancestors(dirname(file))].filter((folder) => isInside(root, folder)).reverse();
  const matcher = ignore({ allowRelativePaths: true });
  for (const [at, folder] of folders.entries()) {
    const prefix = folder === root ? "" : `${relative(root, folder)}/`;
    for (const path of IGNORE_FILES.map((name) => child(folder, name)).filter((one) => machine.tree.stat(one))) {
      for (const pattern of patternsIn(readTextFile(machine.tree, path).text, prefix))
        matcher.add({ pattern, mark: machine.show(path) });
    }
    const next = folders[at + 1];
    const { ignored, rule } = matcher.test(next ? `${relative(root, next)}/` : relative(root, file));
    if (!ignored) continue;
    const source = rule?.mark ?? "an ignore file";
    // git does not read `.ignore`, so the skill can stay out of the repository.
    const fix = `Take the skill's pattern out of ${source}${source.endsWith(".gitignore") ? ", or undo it with `!` in an .ignore file beside that" : ""}.`;
    return { reason: `${source} hides it from the search`, fix };
  }
  return undefined;
}

/** A skills folder with a SKILL.md of its own is taken for one skill. */
function eclipse(machine: Machine, { path }: Root, file: string): Cause | undefined {
  const top = child(path, "SKILL.md");
  if (file === top || !machine.tree.stat(top) || ignoring(machine, path, top)) return undefined;
  return {
    reason: `the search stops at ${machine.show(top)}`,
    fix: `Move ${machine.show(top)} into a folder of its own.`,
  };
}

/** `!glob` turns skills off, `+path` turns one back on, and `-path` turns one off whatever else is said. */
function overrideBy(
  machine: Machine,
  { file: path, entries }: Choices,
  { file, root }: Installed,
): Override | undefined {
  const bases = [dirname(path), dirname(root.path)];
  const names = basename(file) === "SKILL.md" ? [file, dirname(file)] : [file];
  const exactly = (sign: string): string | undefined =>
    entries.find(
      (entry) => entry.startsWith(sign) && bases.some((base) => names.includes(machine.resolve(entry.slice(1), base))),
    );
  const byGlob = entries.find(
    (entry) => entry.startsWith("!") && bases.some((base) => pathMatcher(base, [entry.slice(1)])(file)),
  );
  const entry = exactly("-") ?? (exactly("+") ? undefined : byGlob);
  if (entry === undefined) return undefined;
  const shown = machine.show(path);
  return {
    effect: "off",
    reason: `\`skills\` in ${shown} turns it off`,
    fix: `Take \`${entry}\` out of \`skills\` in ${shown}.`,
  };
}

export const settings: SettingsReader = (machine, userPath) => {
  const read = (file: string, scope: Root["scope"]): Choices => ({
    file,
    scope,
    entries: stringsAt(machine.settings(file).skills),
  });
  const choices = {
    project: read(child(machine.cwd, ".pi/settings.json"), "project"),
    user: read(userPath(".pi/agent/settings.json"), "user"),
  };
  const added = Object.values(choices).flatMap(({ file, scope, entries }) =>
    entries
      .filter((entry) => !/^[!+-]|[*?]/.test(entry))
      .map((entry): Root => {
        const path = machine.resolve(entry, dirname(file)).replace(/\/SKILL\.md$/, "");
        return { path, scope, isSkill: machine.tree.stat(child(path, "SKILL.md")) !== undefined };
      }),
  );
  return {
    roots: added,
    passesOver: (root, file) => ignoring(machine, root.path, file) ?? eclipse(machine, root, file),
    overrideOf: (skill) => overrideBy(machine, skill.root.scope === "user" ? choices.user : choices.project, skill),
  };
};
