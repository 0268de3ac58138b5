import { type Diagnostic, plural, type Skill } from "../../../src/kit.ts";
import { basename } from "../../../src/skill/paths.ts";
import { inventory, isOwnFile } from "./inventory.ts";
import { quotePath, quotePaths } from "./respell.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: Windows forbids them too.
const FORBIDDEN = /[:*?"<>|\\\x00-\x1f]/;
const DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)[1-9]|conin\$|conout\$)(?= *(?:\.|$))/i;

function faultOf(name: string): string | undefined {
  const sign = FORBIDDEN.exec(name)?.[0];
  if (sign) return `Windows forbids ${sign < " " ? "a control character" : `\`${sign}\``} in a name`;
  const device = DEVICE.exec(name)?.[0];
  if (device) return `Windows keeps the name \`${device}\` for a device`;
  return /[. ]$/.test(name) ? "Windows forbids a dot or a space at the end of a name" : undefined;
}

function isShipped(skill: Skill, path: string): boolean {
  return isOwnFile(skill, path) && !skill.repo.local.isIgnored(skill.pathOf(path));
}

/** One finding for the skill, as any one such name fails the whole checkout. */
export function* forbiddenNames(skill: Skill): Generator<Diagnostic> {
  const { bundle, dir, repo, folder } = skill;
  const inside = [...bundle.folders, ...bundle.files.keys()].filter(
    (path) => faultOf(basename(path)) && isShipped(skill, path),
  );
  // A repository's own folder is named by whoever clones it.
  const paths = dir !== repo.root && faultOf(folder) ? ["", ...inside] : inside;
  const [first] = paths;
  if (first === undefined) return;
  const others = paths.length > 1 ? `; the skill has ${plural(paths.length - 1, "more such name")}` : "";
  yield {
    file: first === "" ? skill.entry : skill.pathOf(first),
    subject: "names that Windows forbids",
    size: paths.length,
    data: { files: paths.map((path) => path || ".") },
    message: `${faultOf(basename(first || folder))}, so ${quotePath(first || `${folder}/`)} makes git fail the whole checkout there${others}`,
    help: "Rename it, with letters, digits and hyphens, and correct the paths that name it.",
  };
}

export function* caseClashes(skill: Skill): Generator<Diagnostic> {
  const { folders } = skill.bundle;
  for (const alike of inventory(skill).byPath.values()) {
    // Two such folders are merged, and lose nothing unless their files clash too.
    if (alike.length < 2 || alike.every((path) => folders.has(path))) continue;
    const paths = alike.filter((path) => isShipped(skill, path)).sort();
    if (paths.length < 2) continue;
    yield {
      file: skill.pathOf(paths[1] as string),
      subject: `case of ${paths[0]}`,
      message: `${quotePaths(paths)} differ only in case, so on Windows and macOS one overwrites the other`,
      help: "Keep one, or rename one.",
    };
  }
}
