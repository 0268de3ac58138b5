import { hostLabel } from "../../src/analysis/hosts/profiles.ts";
import { isOnlyShown } from "../../src/analysis/permissions/inline-commands.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import { HOSTS } from "../../src/generated/hosts.ts";
import {
  type Diagnostic,
  excerpt,
  fact,
  field,
  listOf,
  markdown,
  type NodeOf,
  placeOf,
  type Skill,
  skillRule,
  spanOf,
  type TargetId,
} from "../../src/kit.ts";
import { type Placeholder, placeholdersIn } from "./lib/substitution.ts";

type Code = NodeOf<"code"> | NodeOf<"inlineCode">;
type Located = Placeholder & { code: Code | undefined };

/** A script or a function, which has arguments of its own. */
const OWN_SCRIPT = /\(\) ?\{|#!\/|\bfunction /;
/** Languages and tools in which `$1` means something of their own. */
const OWN_DOLLARS = new RegExp(
  `\\b(?:[gm]?awk|sed|perl|dirname|replace(?:All|ment)?|rewrite|SELECT|WHERE|VALUES|SET)\\b|${OWN_SCRIPT.source}`,
);
const SPEAKS_OF_INPUT =
  /\b(?:user(?:'s)?[ -](?:input|request|provided|supplied)|(?:the|from|skill|user|command|parse) arguments?)\b/i;
const NOT_A_COMMAND = /^(?!(?:bash|sh|shell|zsh|console|text|txt|markdown|md)$)./;
const AMOUNT_AFTER =
  /^(?:[.,]\d|[kKMB]\b|\/(?:M|mo|yr|year|hour|hr|day|user|seat)|[-–]\$?\d\d| (?:per|million|billion|off)\b)/;
const AMOUNT_BEFORE = /(?:\b(?:costs?|pays?|paid|fee|worth|spend|(?:price|budget) (?:is|of)):? |[~≈≤≥])$/i;
const NEARBY = 200;

/** Each placeholder with the code that holds it. Both lists are in order, so one pass pairs them. */
function withCode(skill: Skill, placeholders: Placeholder[]): Located[] {
  const { all } = markdown(skill.entry);
  const codes = [...all("code"), ...all("inlineCode")].sort((a, b) => spanOf(a).start - spanOf(b).start);
  let next = 0;
  return placeholders.map((one) => {
    while (codes[next] && spanOf(codes[next] as Code).end <= one.start) next++;
    const code = codes[next];
    return { ...one, code: code && spanOf(code).start <= one.start ? code : undefined };
  });
}

const hasEscape = (id: TargetId): boolean => typeof HOSTS[id].substitutes === "function";

const lastLine = (text: string): string => text.slice(text.lastIndexOf("\n") + 1);

/** Commands that say they read what the user typed, and have no arguments of their own. */
const readsInput = fact(
  (code: Code): boolean =>
    code.type === "code" &&
    !NOT_A_COMMAND.test(code.lang ?? "") &&
    SPEAKS_OF_INPUT.test(code.value) &&
    !OWN_SCRIPT.test(code.value),
);

/** Tells a `$1` that was meant literally from one that stands for an argument, by what the whole skill shows. */
function literalTest(skill: Skill, all: readonly Placeholder[]): (one: Located) => boolean {
  const { text } = skill.entry;
  const takesArguments = field(skill, "argument-hint") || field(skill, "arguments") || text.includes("$ARGUMENTS");
  const countsFromFirst = all.some((one) => one.text === "$0" || one.text === "$1");
  return ({ start, end, code, text: typed }) => {
    const before = text.slice(Math.max(start - NEARBY, code ? spanOf(code).start : 0), start);
    const after = text.slice(end, end + NEARBY);
    if (typed.length > 2 || AMOUNT_AFTER.test(after) || AMOUNT_BEFORE.test(before.slice(-20))) return true;
    if (takesArguments || (code && readsInput(code))) return code !== undefined && OWN_DOLLARS.test(lastLine(before));
    if (!code) return !countsFromFirst || /\$\d[.,]?\d/.test(`${before} ${after}`);
    if (OWN_DOLLARS.test(before)) return true;
    return (
      code.type === "code" &&
      (NOT_A_COMMAND.test(code.lang ?? "") || /(?:=|\[ .{0,9}|echo |case )["{]?$/.test(before.slice(-20)))
    );
  };
}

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
    const isLiteral = literalTest(skill, acted);
    const unmeant = withCode(skill, acted).filter((one) =>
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
