import type { Tokens } from "../../../../../src/analysis/scripts/tokens.ts";
import { callsTo, definitionsIn, type Item, itemsIn, keyed, literalOf } from "./calls.ts";
import { addFlag, type Grammar, newLevel } from "./grammar.ts";

/** The properties of an object that is written out here, or in the one `const` that is named here. */
function propertiesAt(tokens: Tokens, { from, to }: Item): Item[] | undefined {
  let open = from;
  if (to === from + 1 && tokens.nameAt(from)) {
    const uses = [...tokens.all.keys()].filter((at) => tokens.at(at) === tokens.at(from));
    const [declared, again] = uses.filter((at) => tokens.at(at - 1) === "const" && tokens.at(at + 1) === "=");
    const isChanged = uses.some((at) => tokens.at(at + 1) === "[" || tokens.at(at + 3) === "=");
    if (declared === undefined || again !== undefined || isChanged) return undefined;
    open = declared + 2;
  }
  if (tokens.at(open) !== "{") return undefined;
  // `{ options }` is short for `{ options: options }`.
  const items = itemsIn(tokens, open).map((item) => ({ ...item, key: item.key ?? tokens.nameAt(item.from) }));
  return items.every(({ key }) => key !== undefined) ? items : undefined;
}

function isWholeLine(tokens: Tokens, { from, to }: Item): boolean {
  const written = tokens.all.slice(from, to).map(({ value }) => value);
  return /^(?:(?:(?:process|Bun)\.)?argv(?:\.slice\(2\))?|(?:Deno\.)?args)$/.test(written.join(""));
}

/** For `util.parseArgs`, which is strict unless told otherwise. */
export function parseArgsGrammar(tokens: Tokens): Grammar | undefined {
  const [call, another] = callsTo(tokens, /^parseArgs$/);
  if (call === undefined || another !== undefined || definitionsIn(tokens).has("parseArgs")) return undefined;
  const [config] = itemsIn(tokens, call + 1);
  const settings = config && propertiesAt(tokens, config);
  if (!settings) return undefined;
  const [strict, args, declared] = ["strict", "args", "options"].map((key) => keyed(settings, key));
  if ((strict && tokens.at(strict.from) !== "true") || (args && !isWholeLine(tokens, args))) return undefined;
  const options = declared && propertiesAt(tokens, declared);
  if (!options) return undefined;

  const root = newLevel();
  for (const option of options) {
    const fields = tokens.at(option.from) === "{" ? propertiesAt(tokens, option) : undefined;
    const short = fields && keyed(fields, "short");
    if (!fields || (short && literalOf(tokens, short) === undefined)) return undefined;
    const isSwitch = tokens.stringAt(keyed(fields, "type")?.from ?? -1) === "boolean";
    const spellings = [`--${option.key}`, ...(short ? [`-${literalOf(tokens, short)}`] : [])];
    if (isSwitch && keyed(settings, "allowNegative")) spellings.push(`--no-${option.key}`);
    addFlag(root.flags, spellings, isSwitch ? "nothing" : "value");
  }
  return { root, loose: new Map(), refusesDashedValues: true };
}
