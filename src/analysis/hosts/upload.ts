import { excerpt, formatCount, listOf } from "../../base/text/wording.ts";
import { packedPaths } from "../../skill/archive/packed.ts";
import { basename, dirname } from "../../skill/paths.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TargetId } from "../../skill/targets.ts";

/** The target that takes a skill as a zip. */
export const UPLOADER: TargetId = "claude-ai";
export const MOST_UPLOADED_FILES = 200;

export interface UploadFault {
  readonly kind: "skills" | "depth" | "top" | "manifest" | "files";
  /** A clause. */
  readonly cause: string;
  /** How many there are of what there are too many of. */
  readonly count?: number;
  /** The docs forbid it, but nobody has reported a refusal. */
  readonly unproven?: true;
}

const MANIFEST = /^(?:[^/]+\/)?\.claude-plugin\/plugin\.json$/;
/** What Anthropic's packager leaves out, beyond the folders that no bundle lists. */
const NOT_PACKED = /^evals\/|\.pyc$|(?:^|\/)\.DS_Store$/;

const isEntry = (path: string): boolean => basename(path) === "SKILL.md";
const quoted = (paths: readonly string[]): string =>
  listOf(
    paths.map((path) => `\`${excerpt(path)}\``),
    "and",
    3,
  );

function faultsIn(paths: readonly string[], maxFiles: number, shown: (path: string) => string): UploadFault[] {
  const faults: UploadFault[] = [];
  const entries = paths.filter(isEntry);
  const [entry] = entries;
  // Finder leaves this one everywhere, and no report shows that it is minded.
  const tops = [...new Set(paths.map((path) => path.split("/", 1)[0] as string))].filter((top) => top !== ".DS_Store");
  if (entries.length > 1) {
    const cause = `it holds ${formatCount(entries.length)} SKILL.md files, not one (${quoted(entries.map(shown))})`;
    faults.push({ kind: "skills", cause, count: entries.length });
  } else if (entry === "SKILL.md") {
    faults.push({ kind: "top", cause: "its SKILL.md is at the top of the archive, not in a folder", unproven: true });
  } else if (entry !== undefined && dirname(entry).includes("/")) {
    faults.push({ kind: "depth", cause: `${quoted([entry])} is not directly in the top folder` });
  } else if (tops.length > 1) {
    faults.push({ kind: "top", cause: `its top holds ${quoted(tops)}, not one folder` });
  }
  const manifest = paths.find((path) => MANIFEST.test(path));
  if (manifest) faults.push({ kind: "manifest", cause: `it holds a plugin manifest, ${quoted([shown(manifest)])}` });
  if (paths.length > maxFiles) {
    const cause = `it holds ${formatCount(paths.length)} files, over the limit of ${formatCount(maxFiles)}`;
    faults.push({ kind: "files", cause, count: paths.length });
  }
  return faults;
}

/** Why the upload would refuse the skill's archive as it is, or its folder once that is zipped alone. */
export function uploadFaults(skill: Skill, maxFiles = MOST_UPLOADED_FILES): UploadFault[] {
  const packed = packedPaths(skill.location);
  if (packed) return faultsIn(packed, maxFiles, (path) => path);
  const zipped = (paths: readonly string[]): UploadFault[] =>
    faultsIn(
      paths.map((path) => `top/${path}`),
      maxFiles,
      (path) => path.slice("top/".length),
    );
  const bundled = [...skill.bundle.files.keys()].filter((path) => !NOT_PACKED.test(path));
  if (zipped(bundled).length === 0) return [];
  // What git ignores is the author's own, and is not in a release.
  return zipped(bundled.filter((path) => path === "SKILL.md" || !skill.repo.local.isIgnored(skill.pathOf(path))));
}
