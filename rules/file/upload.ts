import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { MOST_UPLOADED_FILES, UPLOADER, type UploadFault, uploadFaults } from "../../src/analysis/hosts/upload.ts";
import { skillRule, threshold, z } from "../../src/kit.ts";
import { isLaterInArchive } from "../../src/skill/archive/packed.ts";

const ZIP_ALONE = "Zip each skill's own folder alone, so that the archive holds NAME/SKILL.md.";

function cure({ kind }: UploadFault, isArchive: boolean): string {
  if (kind === "manifest") return "Leave .claude-plugin out of the zip, or upload it as a plugin.";
  if (kind === "files") return "Leave out what the skill does not use, and merge small references.";
  return isArchive ? ZIP_ALONE : "Move each inner skill out of this one, and rename a SKILL.md that is only a sample.";
}

export default skillRule({
  summary: "Pack a skill as claude.ai takes it: one SKILL.md in one top folder, no plugin manifest, few enough files.",
  severity: "error",
  options: z.strictObject({ maxFiles: threshold(MOST_UPLOADED_FILES, "The most files that an upload may hold.") }),

  *check(skill, { maxFiles }) {
    if (!skill.settings.targets.ids.includes(UPLOADER) || isLaterInArchive(skill.location)) return;
    const faults = uploadFaults(skill, maxFiles);
    if (faults.length === 0) return;
    const { archive } = skill.location;
    const what = archive === undefined ? "a zip of this folder" : "this archive";
    const isSure = faults.some(({ unproven }) => !unproven);
    // They mostly have one cause, such as a whole repository in one zip.
    yield {
      ...(archive !== undefined && { file: archive }),
      ...(!isSure && { severity: "warning" }),
      subject: faults.map(({ kind }) => kind).join(" "),
      size: Math.max(...faults.map(({ count = 1 }) => count)),
      message: `${hostLabel(UPLOADER)} ${isSure ? "refuses" : "may refuse"} ${what}: ${faults.map(({ cause }) => cause).join("; ")}`,
      help: faults.map((fault) => cure(fault, archive !== undefined)).join(" "),
      data: { hosts: [UPLOADER] },
    };
  },
});
