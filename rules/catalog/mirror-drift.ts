import { groupBy } from "../../src/base/text/collections.ts";
import { type CatalogEntry, catalogRule, excerpt, listOf, plural } from "../../src/kit.ts";
import { type Drift, type Mirror, mirrorOf } from "./lib/mirrors.ts";

function contrast({ ours, theirs }: Drift): string {
  if (ours === "") return `only that one says "${theirs}"`;
  return theirs === "" ? `only this one says "${ours}"` : `this one says "${ours}" where that says "${theirs}"`;
}

/** An editor rechecks only the copy that was edited, so what another knows of it may be out of date. */
function isCurrent({ other, otherText }: Drift, copies: readonly CatalogEntry<Mirror>[]): boolean {
  return copies.find(({ dir }) => dir === other)?.digest.texts.includes(otherText) ?? true;
}

export default catalogRule({
  summary:
    "Keep the hosts' copies of a skill in step: otherwise it does one thing in one host and another in the next.",
  severity: "warning",
  digest: mirrorOf,

  *check(entries) {
    for (const [first, copies] of groupBy(entries, ({ digest }) => digest.first)) {
      const drifted = copies.filter(({ checked, digest: { drift } }) => checked && drift && isCurrent(drift, copies));
      // The first copy is mostly the original, so the fault is put on another where one is being checked.
      const others = drifted.filter(({ dir }) => dir !== first);
      const [entry, ...alike] = others.length > 0 ? others : drifted;
      const drift = entry?.digest.drift;
      if (!drift) continue;
      const more = drift.count > 1 ? `, and they differ in ${plural(drift.count - 1, "more place")}` : "";
      const also =
        alike.length > 0
          ? ` Look at ${listOf(
              alike.map(({ path }) => path),
              "and",
              3,
            )} too.`
          : "";
      yield {
        skill: entry.dir,
        place: drift.place,
        subject: "copies",
        message: `The copy in ${excerpt(drift.otherShown, 100)} gives other instructions: ${contrast(drift)}${more}`,
        help: `Carry the change over, or keep one copy and link the other folder to it.${also}`,
        related: [{ ...drift.otherPlace, message: "The other copy" }],
      };
    }
  },
});
