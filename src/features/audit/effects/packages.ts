import type { Hit } from "../capability.ts";
import { lineAfter, type Passage } from "./passage.ts";

const MANAGER =
  /(?<![\w./-])(?:npx|bunx|uvx|(?:pnpm|yarn) dlx|(?:npm|pnpm|bun|yarn)(?: global)? (?:i|install|add|ci)|(?:uv )?pip3? install|uv (?:add|tool install|tool run|run --with)|pipx (?:run|install)|(?:brew|cargo|go|gem|apt|apt-get|dnf|winget|choco) install|docker (?:run|pull))(?![\w-])/g;
/** Flags that take a value which is not the package. */
const VALUED =
  /^(?:-[evwuic]|--(?:env|name|volume|python|prefix|network|index-url|target|platform|user|entrypoint|mount))$/;
/** A Python script's own list, which `uv run` installs unasked. */
const INLINE_DEPENDENCIES =
  /^(# \/\/\/ script\r?\n(?:#.{0,200}\r?\n){0,10}?)# dependencies ?= ?\[((?:"[^"\n]{1,200}"|[\s#,]){0,400})/gm;
const RUNS_ONE = /^(?:npx|bunx|uvx|docker)|dlx|run/;

function packagesIn(manager: string, rest: string): string[] {
  const words = (rest.split(/[`|;&#)]| \d?>|(?<=\S)["'][,}]|\\n/, 1)[0] as string).trim().split(/\s+/);
  const named = words
    .filter((word, at) => !word.startsWith("-") && !VALUED.test(words[at - 1] ?? "") && !/^\d+:\d+$/.test(word))
    .map((word) => word.replace(/^["']|["'\\,.]+$/g, ""));
  const end = named.findIndex((word) => !/^[@\w][\w@/.:+#=<>~^[\],-]*$/.test(word));
  return named.slice(0, Math.min(end < 0 ? named.length : end, RUNS_ONE.test(manager) ? 1 : 12));
}

/** Packages that are fetched from a registry. Installing one runs its code too. */
export function* packagesOf({ text, voiceAt }: Passage): Generator<Hit> {
  for (const { 1: head = "", 2: list = "", index } of text.matchAll(INLINE_DEPENDENCIES)) {
    const names = list.match(/(?<=[\s,]"|^")[\w.-]+/g);
    if (names) yield { topic: "package", subject: ["uv run", ...names].join(" "), at: index + head.length };
  }
  for (const { 0: manager, index: at } of text.matchAll(MANAGER)) {
    const voice = voiceAt(at);
    const rest = lineAfter(text, at + manager.length);
    const isBare = voice === "prose" && text[at - 1] !== "`";
    const names = packagesIn(manager, rest).slice(0, isBare ? 1 : undefined);
    if (names.length === 0 && (isBare || RUNS_ONE.test(manager))) continue;
    if (isBare && !/install|add/.test(manager) && !/^ -|[@/-]/.test(rest.split(" ", 2).join(" "))) continue;
    yield { topic: voice === "remark" ? "remark" : "package", subject: [manager, ...names].join(" "), at };
  }
}
