import { attempt } from "../base/errors.ts";
import type { Change } from "../skill/git/changes.ts";
import { basename } from "../skill/paths.ts";
import { MANIFEST_FILES } from "../skill/plugins/manifests.ts";
import type { SkillLocation } from "../skill/skill.ts";
import type { CatalogResult } from "./catalog.ts";
import { runSkillRules } from "./check-skill.ts";
import { mapSkills } from "./map-skills.ts";
import type { Project } from "./project.ts";
import type { Finding } from "./report.ts";
import type { Selection } from "./selection.ts";
import { withoutInlineSuppressed } from "./suppress.ts";

/** The rules whose findings on a skill can come of a change elsewhere in its package. */
const FAR_REACHING = ["catalog/broken-reference", "catalog/manifest"];

/** Most changes are edits to a skill's text, which break nobody else. */
function mayReachOthers({ tree }: Project, { path, kind, before }: Change): boolean {
  if (kind === "deleted" || MANIFEST_FILES.some((name) => path.endsWith(`/${name}`))) return true;
  if (/\/(?:agents|commands)\/.*\.md$/.test(path)) return true;
  if (basename(path) !== "SKILL.md" || !before) return false;
  const switches = (bytes: Uint8Array | undefined): string =>
    String(
      Buffer.from(bytes ?? [])
        .toString()
        .match(/^(?:name|disable-model-invocation):.*/gm),
    );
  return switches(before.read()) !== switches(attempt(() => tree.read(path)));
}

function findingsOn(project: Project, location: SkillLocation, failures: string[]): Finding[] {
  const { findings, directives } = runSkillRules(project, project.open(location), failures);
  return withoutInlineSuppressed(project, { location, directives }, findings);
}

/**
 * What the changes break in the skills that they leave alone: a hand-off to a skill that has gone, or a manifest's path.
 * Those skills are not checked otherwise, and what was broken in them before is left out.
 */
export async function falloutOf(whole: Project, { past, bystanders = [] }: Selection): Promise<CatalogResult> {
  const failures: string[] = [];
  if (!past?.changes.some((change) => mayReachOthers(whole, change))) return { findings: [], failures };
  const now = whole.withRules(FAR_REACHING);
  const before = now.with({ tree: past.project.tree, retired: undefined });
  const keyOf = ({ fingerprint, severity }: Finding): string => `${fingerprint} ${severity}`;
  const found = await mapSkills(bystanders, (location) => {
    const findings = findingsOn(now, location, failures);
    const old = new Set(findings.length > 0 ? findingsOn(before, location, failures).map(keyOf) : []);
    return findings.filter((finding) => !old.has(keyOf(finding)));
  });
  return { findings: found.flat(), failures };
}
