import type { SkillLocation } from "../skill.ts";

/** A skill in an archive. The mounted tree cannot say how it was packed, as it gives a bare skill a folder. */
export interface PackedLocation extends SkillLocation {
  /** The path of each file in the archive. Its skills share the list. */
  readonly packed: readonly string[];
  /** The first of the archive's skills answers for the archive. */
  readonly isFirst: boolean;
}

function isPacked(location: SkillLocation): location is PackedLocation {
  return "packed" in location;
}

/** Undefined for a skill that is not in an archive. */
export function packedPaths(location: SkillLocation): readonly string[] | undefined {
  return isPacked(location) ? location.packed : undefined;
}

export function isLaterInArchive(location: SkillLocation): boolean {
  return isPacked(location) && !location.isFirst;
}
