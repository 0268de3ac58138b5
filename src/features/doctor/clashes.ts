import { type HostId, LAYOUTS } from "../../analysis/catalog/layouts.ts";
import { builtInClash, type Clash } from "../../analysis/hosts/built-ins.ts";
import { groupBy } from "../../base/text/collections.ts";
import { listOf } from "../../base/text/wording.ts";
import type { Loaded } from "./load.ts";

/** Settles each name that several skills claim. They come in the host's order of precedence. */
export function settleClashes(id: HostId, loaded: readonly Loaded[]): void {
  const { keeps } = LAYOUTS[id];
  const registered = loaded.filter(({ holdsName }) => holdsName);
  for (const [name, [winner, ...rest]] of groupBy(registered, ({ outcome }) => outcome.name)) {
    if (!winner) continue;
    const rival = winner.outcome.path;
    for (const { outcome, skill } of rest) {
      const isCopy = skill.entry.text === winner.skill.entry.text;
      const fix = `Rename or remove one of ${outcome.path} and ${rival}.`;
      if (keeps === "both" || keeps === "unknown") {
        const clash =
          keeps === "both" ? "is listed under the same name" : "has the same name, and the docs do not say which wins";
        if (keeps === "both" || !isCopy) outcome.problems.push({ kind: "same-name", reason: `${rival} ${clash}`, fix });
        continue;
      }
      const clash =
        keeps === "either" ? `is also \`${name}\`, and either may win on any start` : `takes the name \`${name}\``;
      outcome.status = "shadowed";
      outcome.shadowedBy = rival;
      outcome.problems = isCopy
        ? [{ kind: "copy", reason: "another folder holds the same SKILL.md, so nothing is lost" }]
        : [{ kind: "shadowed", reason: `${rival} ${clash}`, fix }];
    }
  }
}
/** The commands that keep their names. A user's skill beats a command, but a plugin's gives way to one that is listed. */
export function settleCommands(skills: readonly Loaded[], commands: readonly Loaded[]): Loaded[] {
  const listed = groupBy(
    commands.filter(({ outcome }) => outcome.status === "listed"),
    ({ outcome }) => outcome.name,
  );
  for (const { outcome, skill, holdsName } of skills) {
    const [command] = listed.get(outcome.name) ?? [];
    if (!command || !holdsName) continue;
    // A manifest may give a skill's own file as a command.
    if (outcome.scope !== "plugin" || command.skill.entry.text === skill.entry.text) listed.delete(outcome.name);
    else if (outcome.status === "listed") {
      const rival = command.outcome.path;
      const fix = `Rename or remove one of ${outcome.path} and ${rival}.`;
      outcome.status = "shadowed";
      outcome.shadowedBy = rival;
      outcome.problems = [{ kind: "shadowed", reason: `the command ${rival} takes the name \`${outcome.name}\``, fix }];
    }
  }
  return [...listed.values()].flatMap(([first]) => first ?? []);
}

const BUILT_IN_NOTES: Record<Clash, (names: string) => string> = {
  "replaces-skill": (names) => `Your skills replace its built-in ${names}.`,
  "takes-command": (names) => `Your skills take over its own ${names}.`,
  "doubles-skill": (names) => `It also lists its own ${names}.`,
  "loses-command": (names) => `It keeps ${names} for itself, so only the model can load your skill of that name.`,
};

/** What comes of the names that the host uses itself. */
export function builtInNotes(id: HostId, loaded: readonly Loaded[]): string[] {
  const own = loaded.filter(({ holdsName, outcome }) => holdsName && outcome.scope !== "built-in");
  const names = new Set(own.map(({ outcome }) => outcome.name));
  return [...groupBy(names, (name) => builtInClash(id, name))].flatMap(([clash, same]) =>
    clash ? BUILT_IN_NOTES[clash](listOf(same.map((name) => (clash === "doubles-skill" ? name : `/${name}`)))) : [],
  );
}
