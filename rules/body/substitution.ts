import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { isOnlyShown } from "../../src/analysis/permissions/inline-commands.ts";
import { literalTest } from "../../src/analysis/permissions/literal-dollars.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import { HOSTS } from "../../src/generated/hosts.ts";
import { type Diagnostic, excerpt, listOf, placeOf, skillRule, type TargetId } from "../../src/kit.ts";
import { type Placeholder, placeholdersIn } from "./lib/substitution.ts";

const hasEscape = (id: TargetId): boolean => typeof HOSTS[id].substitutes === "function";

function wording({ kind, text, hosts }: Placeholder, others: number): Pick<Diagnostic, "message" | "help"> {
  const subject = listOf(hosts.map(hostLabel));
  const s = hosts.length === 1 ? "s" : "";
  const more = others > 0 ? ` (and ${others} more like it)` : "";
  if (kind === "command") {
    return {
      message: `${subject} run${s} "${excerpt(text.slice(2, -1), 40)}"${more} when the skill is invoked, though it is only shown as code`,
      help: "Put a space between the `!` and the backtick, or move the example into a reference file.",
    };
  }
  return {
    message: `${subject} replace${s} \`${excerpt(text)}\`${more} with an argument when the skill is run as a command`,
    help: hosts.some(hasEscape)
      ? `Move the text into a script or a reference file, or write \`\\${excerpt(text)}\`, which only ${listOf(hosts.filter(hasEscape).map(hostLabel))} unescapes.`
      : `${subject} ${s ? "has" : "have"} no escape. Write an amount as \`USD 2\`, and move code into a script or a reference file.`,
  };
}

export default skillRule({
  summary: "Escape text that a host would replace with an argument, or run as a command.",
  severity: "warning",

  *check(skill) {
    const { ids, portable } = skill.settings.targets;
    // A host with no escape rewrites every price, which is too much to report unasked. The others leave alone an index
    // that has no argument, and nobody types ten.
    const everything = !portable && ids.some((id) => HOSTS[id].substitutes === "always");
    const acted = [...placeholdersIn(skill)].filter(
      ({ kind, text, hosts }) => everything || (hosts.some(hasEscape) && (kind === "command" || text.length === 2)),
    );
    if (acted.length === 0) return;
    const isLiteral = literalTest(skill.entry, acted);
    const unmeant = acted.filter((one) =>
      one.kind === "command" ? isOnlyShown(skill.entry, one.start) : isLiteral(one),
    );

    for (const [kind, [first, ...others]] of groupBy(unmeant, (one) => one.kind)) {
      if (!first) continue;
      yield {
        at: first,
        subject: kind,
        size: others.length + 1,
        related: others.slice(0, 10).map((one) => ({ ...placeOf(skill.entry, one), message: "Also here" })),
        ...wording(first, others.length),
      };
    }
  },
});
