import { actsOn, inlineCommands } from "../../../src/analysis/permissions/inline-commands.ts";
import { HOSTS } from "../../../src/generated/hosts.ts";
import { body, type Skill, type Span, type TargetId } from "../../../src/kit.ts";

/** Text of the body that a host acts on when the skill is run as a command. */
export interface Placeholder extends Span {
  /** `argument` is replaced by a word that the user typed, and `command` is run. */
  readonly kind: "argument" | "command";
  readonly text: string;
  readonly hosts: readonly TargetId[];
}

function argumentsIn(skill: Skill, hosts: readonly TargetId[]): Placeholder[] {
  const { text, start: offset } = body(skill);
  return [...text.matchAll(/\$\d+/g)].map(({ 0: found, index }) => {
    const end = index + found.length;
    const acting = hosts.filter((id) => actsOn(id, text, index, end));
    return { kind: "argument", text: found, start: offset + index, end: offset + end, hosts: acting };
  });
}

/** In order. Code fences protect nothing. A `$1` inside an inline command is left out. */
export function* placeholdersIn(skill: Skill): Iterable<Placeholder> {
  const hosts = skill.settings.targets.ids.filter((id) => HOSTS[id].substitutes);
  if (hosts.length === 0) return;
  const commands = inlineCommands(skill.entry)
    .filter(({ form, command }) => form === "backticks" && !command.includes("\n"))
    .map(({ start, end, hosts: running }): Placeholder => {
      const text = skill.entry.text.slice(start, end);
      return { kind: "command", text, start, end, hosts: hosts.filter((id) => running.includes(id)) };
    });
  let passed = 0;
  for (const one of [...commands, ...argumentsIn(skill, hosts)].sort((a, b) => a.start - b.start)) {
    if (one.start < passed) continue;
    passed = one.end;
    if (one.hosts.length > 0) yield one;
  }
}
