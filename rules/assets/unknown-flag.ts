import { nearest } from "../../src/base/text/wording.ts";
import { type Diagnostic, excerpt, listOf, placeOf, type Skill, skillRule, type TextFile } from "../../src/kit.ts";
import { extensionOf } from "../../src/skill/file-kinds.ts";
import { basename } from "../../src/skill/paths.ts";
import { stemOf } from "./lib/conventions.ts";
import { fileGraph } from "./lib/graph.ts";
import { bundledProgram } from "./lib/scripts/flags/bundled-program.ts";
import { isDisowned } from "./lib/scripts/flags/disowned.ts";
import { invocationsIn } from "./lib/scripts/flags/documented.ts";
import { type Refusal, refusedIn } from "./lib/scripts/flags/refused.ts";
import { mayRefuseFlags, scriptGrammar } from "./lib/scripts/flags/script-grammar.ts";

/** A command, with the flags that it is the first to get wrong. */
interface Fault {
  readonly file: TextFile;
  readonly script: string;
  readonly refusals: Refusal[];
  readonly repeats: NonNullable<Diagnostic["related"]>[number][];
}

const READABLE = /^(?:py|[cm]?[jt]s|(?:ba|z)?sh|)$/;
/** Looking for more names than this in every document would cost more than reading its code. */
const MOST_NAMES = 600;
const MOST_RELATED = 20;

/** What a text must hold to start one of the scripts whose flags may be known. */
function scriptNames(skill: Skill): string[] {
  const paths = [...skill.bundle.files.keys()].filter((path) => READABLE.test(extensionOf(path)));
  const parsing = paths.filter((path) => mayRefuseFlags(skill.open(path)?.text ?? ""));
  // After `python -m`, it has no extension.
  return parsing.flatMap((path) => [basename(path), `.${stemOf(path)} `, `-m ${stemOf(path)} `]);
}

function faultsOf(skill: Skill, names: readonly string[]): Set<Fault> {
  const namesScript = (text: string): boolean => names.length > MOST_NAMES || names.some((name) => text.includes(name));
  const faults = new Map<string, Fault>();
  for (const { path, file } of fileGraph(skill).documents) {
    if (!namesScript(file.text)) continue;
    for (const invocation of invocationsIn(file, namesScript)) {
      if (!invocation.words.some(({ value }) => /^\[*-/.test(value))) continue;
      const script = bundledProgram(skill, path, invocation);
      const source = script !== undefined && skill.open(script);
      const grammar = source && scriptGrammar(source);
      const refusals = grammar ? refusedIn(invocation.words, grammar) : [];
      if (!script || refusals.length === 0 || isDisowned(file, invocation.program)) continue;
      const fault: Fault = { file, script, refusals: [], repeats: [] };
      for (const refusal of refusals) {
        const key = `${script} ${refusal.flag}`;
        const first = faults.get(key);
        if (first) first.repeats.push({ ...placeOf(file, refusal), message: "Also passed here" });
        else fault.refusals.push(refusal);
        faults.set(key, first ?? fault);
      }
    }
  }
  return new Set(faults.values());
}

function quoted(text: string): string {
  return `\`${excerpt(text, 100)}\``;
}

/** What the script has in a flag's place, if anything. */
function hintFor({ flag, command, taken, commands, owners }: Refusal, isAlone: boolean): string | undefined {
  if (owners.some((owner) => `${command} `.startsWith(`${owner} `) || owner === "")) {
    return `Put ${quoted(flag)} before the subcommand.`;
  }
  if (owners.length > 0) return `${quoted(flag)} goes after ${listOf(owners.map(quoted), "or", 3)}.`;
  if (flag.endsWith("=")) return `Put a space between ${quoted(flag.slice(0, -1))} and its value.`;
  const subcommand = commands.find((one) => `--${one}` === flag);
  if (subcommand) return `${quoted(subcommand)} is a subcommand, and has no dashes.`;
  const long = flag.startsWith("--") ? taken.filter((one) => one.startsWith("--")) : [];
  const overlaps = (one: string): boolean =>
    one.startsWith(flag) || one.endsWith(flag.slice(1)) || flag.startsWith(`${one}-`);
  const near = nearest(flag, long) ?? long.find(overlaps);
  return near && `Did you mean ${quoted(near)}${isAlone ? "" : ` for ${quoted(flag)}`}?`;
}

function diagnose({ file, script, refusals, repeats }: Fault): Diagnostic {
  const first = refusals[0] as Refusal;
  const flags = refusals.map(({ flag }) => flag);
  const hints = [...new Set(refusals.flatMap((one) => hintFor(one, flags.length === 1) ?? []))].slice(0, 3);
  const long = first.taken.filter((one) => one.startsWith("--"));
  const shown = (long.length > 0 ? long : first.taken).map(quoted);
  const offer = hints.length > 0 ? hints.join(" ") : `It takes ${listOf(shown, "and", 6) || "no flags"}.`;
  const place = first.owners.length > 0 ? " there" : "";
  return {
    file,
    at: first,
    subject: `${script} ${flags.join(" ")}`,
    message: `${quoted(`${script} ${first.command}`)} does not take ${listOf(flags.map(quoted), "or", 4)}${place}, so this command fails`,
    help: `${offer} Correct the command, or add the ${flags.length > 1 ? "flags" : "flag"} to the script.`,
    related: repeats.slice(0, MOST_RELATED),
    data: { script, flags },
  };
}

export default skillRule({
  summary: "A documented command must pass only flags that its bundled script takes.",
  severity: "warning",

  *check(skill) {
    const names = scriptNames(skill);
    if (names.length > 0) yield* [...faultsOf(skill, names)].map(diagnose);
  },
});
