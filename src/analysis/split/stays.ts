import { fact } from "../../base/fact.ts";
import { excerpt } from "../../base/text/wording.ts";
import { directivesIn } from "../../skill/facts/directives.ts";
import { frontmatterOf } from "../../skill/facts/frontmatter.ts";
import { isInFencedSample } from "../../skill/facts/markdown/fenced-samples.ts";
import { markdown, nodeAt, spanOf } from "../../skill/facts/markdown/markdown.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { actsOn, inlineCommands, isOnlyShown } from "../permissions/inline-commands.ts";
import { literalTest } from "../permissions/literal-dollars.ts";
import { extentOf } from "./extent.ts";
import { movedTo } from "./names.ts";
import { isTitle } from "./roles.ts";
import { wrappersOf } from "./wrappers.ts";

/** Something that ties the text around it to SKILL.md. */
interface Pin {
  readonly at: number;
  readonly what: string;
}

const VARIABLE =
  /(?<!\\)\$ARGUMENTS\b|\$\{CLAUDE_(?:SKILL_DIR|SESSION_ID|EFFORT|PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\}|\{baseDir\}/g;
const ATTACHMENT = /(?<!\S)@(?:[\w.~-]*\/[\w./-]*\.[a-z]{1,5}|[\w-]+\.md)\b/g;
const SAMPLE_TAG = /example|template|sample|format|^(?:pre|code|output|good|bad)$/;

function placeholders(file: TextFile): Pin[] {
  const { text } = file;
  const found = (pattern: RegExp) =>
    [...text.matchAll(pattern)].map(({ 0: typed, index }) => ({
      text: typed,
      start: index,
      end: index + typed.length,
    }));
  const numbered = found(/\$\d(?!\d)/g).filter(({ start, end }) => actsOn("claude-code", text, start, end));
  const isLiteral = literalTest(file, numbered);
  const declared = frontmatterOf(file).fields.get("arguments")?.value;
  const names = [declared].flat().flatMap((one) => (typeof one === "string" ? one.split(/[\s,]+/) : []));
  return [
    ...found(VARIABLE),
    ...numbered.filter((one) => !isLiteral(one)),
    ...(names.length > 0 ? found(/\$[\w-]+/g).filter((one) => names.includes(one.text.slice(1))) : []),
    ...found(ATTACHMENT).filter(({ start }) => nodeAt(file, "text", start)),
  ].map(({ start, text: typed }) => ({
    at: start,
    what: `\`${excerpt(typed)}\`, which is filled in only in SKILL.md`,
  }));
}

function unclosedFence(file: TextFile): Pin[] {
  const last = markdown(file).root.children.at(-1);
  if (last?.type !== "code") return [];
  const { start, end } = spanOf(last);
  const source = file.text.slice(start, end).trimEnd();
  const fence = /^(?:`{3,}|~{3,})/.exec(source)?.[0];
  const isClosed = !fence || new RegExp(`[\r\n] {0,3}${fence}+$`).test(source);
  return isClosed ? [] : [{ at: start, what: "a code fence that is never closed" }];
}

const pinsOf = fact((file: TextFile): readonly Pin[] => [
  ...inlineCommands(file)
    .filter(
      ({ start, form, hosts }) => hosts.includes("claude-code") && (form === "fence" || !isOnlyShown(file, start)),
    )
    .map(({ start }) => ({ at: start, what: "an inline command, which runs only in SKILL.md" })),
  ...placeholders(file),
  ...directivesIn(file)
    .filter(({ line }) => line === undefined)
    .map(({ span }) => ({ at: span.start, what: "a suppression for the whole of SKILL.md" })),
  ...unclosedFence(file),
  ...sections(file)
    .filter(movedTo)
    .map(({ start }) => ({ at: start, what: "the pointer to a section that was moved" })),
]);

/** Why a section cannot leave SKILL.md, if it cannot. Completes its title to a sentence. */
export function whyItStays(file: TextFile, section: Section): string | undefined {
  if (isTitle(file, section)) return "is the skill's title";
  const { start, content, end, strayTag } = extentOf(file, section);
  const line = (offset: number): string => `line ${file.lines.lineAt(offset)}`;
  if (strayTag !== undefined) return `holds a tag whose partner is outside it (${line(strayTag)})`;
  if (end <= content) return "has no text of its own";
  const pin = pinsOf(file).find(({ at }) => start <= at && at < end);
  if (pin) return `holds ${pin.what} (${line(pin.at)})`;
  const cut = [start, section.end].find((at) => isInFencedSample(file, { start: at, end: at }));
  if (cut !== undefined)
    return `would be cut inside a sample that holds other fences and needs a longer one (${line(cut)})`;
  const sample = wrappersOf(file).find((one) => SAMPLE_TAG.test(one.name) && one.start < start && start < one.end);
  return sample && `is part of the <${sample.name}> on ${line(sample.start)}`;
}
