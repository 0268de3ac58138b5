import { groupBy } from "../../src/base/text/collections.ts";
import { type Diagnostic, excerpt, type Fix, field, type Skill, skillRule } from "../../src/kit.ts";
import { andMore, placedAtAll } from "./lib/alike.ts";
import { isReadByClaude } from "./lib/claude.ts";
import { type DeadGrant, deadGrants } from "./lib/dead-grants.ts";
import { type Refusal, refusedCommands } from "./lib/refused-commands.ts";

/** Unsafe, since a grant that starts to match lets commands run unasked. */
function rewrite(skill: Skill, dead: readonly DeadGrant[]): Fix | undefined {
  const edits = dead.flatMap(({ grant: { start, end, text }, meant }) =>
    meant && skill.entry.text.slice(start, end) === text ? { start, end, text: meant } : [],
  );
  return edits.length > 0 ? { title: "Rewrite the grant so that it matches", safe: false, edits } : undefined;
}

function* deadGrantFindings(skill: Skill): Iterable<Diagnostic> {
  for (const [kind, dead] of groupBy(deadGrants(skill), (one) => one.kind)) {
    const [{ grant, why, help, meant }, ...others] = dead as [DeadGrant, ...DeadGrant[]];
    yield {
      ...placedAtAll(
        skill,
        grant,
        others.map((one) => one.grant),
      ),
      subject: kind,
      message: `\`${excerpt(grant.text)}\`${andMore(others)} can never match in Claude Code: ${why}`,
      help: meant ? `${help} Here that is \`${excerpt(meant, 120)}\`.` : help,
      fix: rewrite(skill, dead),
    };
  }
}

const programOf = ({ part }: Refusal): string => part.split(" ", 1)[0] as string;

/** The words that say what a command does, since a grant for `gh secret` or `command` alone would allow far more. */
function narrowPrefix(command: string): string {
  const [program = "", ...args] = command.split(" ");
  const flags = /^-[\w-]+$/.test(args[0] ?? "") ? args.splice(0, 1) : [];
  // What `command -v` looks up does not matter.
  const next = program === "command" ? [] : args.slice(0, 2);
  const end = next.findIndex((word) => !/^[a-z][\w.:-]*$|\/[^ ]*\.\w+$/.test(word));
  return [program, ...flags, ...(end < 0 ? next : next.slice(0, end))].join(" ");
}

function explain(refusal: Refusal): [why: string, help: string] {
  const part = `\`${excerpt(refusal.part, 50)}\``;
  if (refusal.kind === "expansion") {
    return [
      `holds ${part}, which no \`Bash(…)\` pattern can cover`,
      "Move the command into a script, and grant that script.",
    ];
  }
  if (refusal.kind === "find") {
    return [
      `gives \`find\` ${part}, which no \`Bash(…)\` pattern can cover`,
      "Read the files with `grep -r` or `cat`, or move the command into a script and grant that script.",
    ];
  }
  if (refusal.kind === "output") {
    return [`writes to ${part} without a grant`, "Move the command into a script, and grant that script."];
  }
  if (!/\w/.test(programOf(refusal))) {
    return [
      `runs ${part}, which is no program`,
      "If it is not meant to run, put a space between the `!` and the backtick.",
    ];
  }
  return [
    `runs ${part}, which is neither granted nor known to be read-only`,
    `Add a grant such as \`Bash(${excerpt(narrowPrefix(refusal.part), 100)} *)\` to \`allowed-tools\`, or tell the model to run the command.`,
  ];
}

function* refusalFindings(skill: Skill): Iterable<Diagnostic> {
  // A dead grant that was meant for the command is the cause, and has its own finding.
  const meantFor = new Set(deadGrants(skill).flatMap(({ grant }) => grant.text.split(/[\s:,;|()*]+/)));
  // So is one that was meant for every command.
  if (deadGrants(skill).some(({ grant }) => /^(?:Bash\W+|\*)$/.test(grant.text))) return;
  const refused = refusedCommands(skill).filter((one) => one.kind !== "ungranted" || !meantFor.has(programOf(one)));
  for (const [kind, [first, ...others]] of groupBy(refused, (one) => one.kind)) {
    if (!first) continue;
    const [why, help] = explain(first);
    yield {
      ...placedAtAll(skill, first, others),
      subject: `inline ${kind}`,
      message: `This inline command${andMore(others)} ${why}, so Claude Code aborts the skill`,
      help,
    };
  }
}

export default skillRule({
  summary: "Write grants that can match, and grant each inline command.",
  severity: "warning",
  fix: "unsafe",

  *check(skill) {
    if (!skill.settings.targets.ids.includes("claude-code")) return;
    const found = [...deadGrantFindings(skill), ...refusalFindings(skill)];
    if (found.length > 0 && isReadByClaude(skill) && !field(skill, "allowed-tools")?.broken) yield* found;
  },
});
