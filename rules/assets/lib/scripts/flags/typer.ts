import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { callsTo, definitionsIn, type Item, itemsIn } from "./calls.ts";
import { commandName, decoratedIn, isLenient, spellingsIn } from "./decorated.ts";
import { addFlag, addFlagsOf, type Grammar, type Level, newLevel } from "./grammar.ts";

/** Any other name in a parameter's type or default may be an alias that declares an option. */
const PLAIN =
  /^(?:typer|typing|pathlib|Annotated|Optional|Union|Literal|[Ll]ist|[Tt]uple|str|int|float|bool|Path|datetime|UUID|File\w+|Context|None|True|False|\d\w*)$/;

/** False where the parameter's flags cannot be known. */
function addParameter(tokens: Tokens, item: Item, { flags }: Level, own: ReadonlyMap<string, number>): boolean {
  const name = item.key ?? tokens.at(item.from);
  const names = new Set<string>();
  const declared: string[] = [];
  for (let at = item.key ? item.from : item.from + 1; at < item.to; at++) {
    const word = tokens.at(at);
    names.add(word);
    if (word === "Argument") return true;
    if (word === "Option") {
      const given = itemsIn(tokens, at + 1).filter(({ key }) => key === undefined);
      // Outside `Annotated`, the default comes first.
      const spelled = given.slice(names.has("Annotated") ? 0 : 1);
      if (spelled.some(({ from }) => tokens.stringAt(from) === undefined)) return false;
      declared.push(...spelled.map(({ from }) => tokens.stringAt(from) ?? ""));
      at = tokens.after(at + 1) - 1;
    } else if (tokens.nameAt(at) && !PLAIN.test(word) && tokens.at(at - 1) !== ".") {
      if (tokens.at((own.get(word) ?? 0) - 1) !== "class") return false;
    }
  }
  if (!item.key && !names.has("=") && !names.has("Option")) return true;
  const spellings = spellingsIn(declared);
  const isSwitch = names.has("bool") || names.has("True") || names.has("False");
  // Older versions lower the name's case.
  const stems = new Set([name, name.toLowerCase()].map((one) => one.replaceAll("_", "-")));
  const implied = [...stems].flatMap((stem) => (isSwitch ? [`--${stem}`, `--no-${stem}`] : `--${stem}`));
  addFlag(flags, spellings.length > 0 ? spellings : implied, isSwitch ? "nothing" : "unsure");
  return true;
}

/** Only for a script with one app, whose commands are all its own decorated functions, or with `typer.run`. */
export function typerGrammar(tokens: Tokens): Grammar | undefined {
  const apps = callsTo(tokens, /^Typer$/);
  const runs = callsTo(tokens, /^run$/).filter((at) => tokens.at(at - 2) === "typer");
  if (apps.length + runs.length !== 1 || isLenient(tokens) || callsTo(tokens, /^add_typer$/).length > 0)
    return undefined;
  const own = definitionsIn(tokens);
  const root = newLevel();
  const read = (open: number, level: Level): boolean =>
    tokens.at(open) === "(" && itemsIn(tokens, open).every((item) => addParameter(tokens, item, level, own));
  if (runs[0] !== undefined && !read((own.get(tokens.at(runs[0] + 2)) ?? -2) + 1, root)) return undefined;

  let registered = 0;
  for (const decorated of decoratedIn(tokens)) {
    const command = decorated.decorators.find(({ name }) => name === "command" || name === "callback");
    if (!command) continue;
    const level = command.name === "callback" ? root : newLevel();
    if (decorated.decorators.length > 1 || !read(decorated.open, level)) return undefined;
    if (level !== root) root.commands.set(commandName(tokens, decorated, command), level);
    registered++;
  }
  if (registered + runs.length === 0 || registered !== callsTo(tokens, /^(?:command|callback)$/).length)
    return undefined;
  const loose = addFlagsOf(new Map(), root.commands.size === 1 ? root.commands.values() : []);
  addFlag(loose, ["--install-completion", "--show-completion"], "rest");
  return { root, loose };
}
