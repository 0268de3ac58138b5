import { fact } from "../../base/fact.ts";
import { groupBy } from "../../base/text/collections.ts";
import { holds } from "../../base/text/span.ts";
import { siblingOf, textOf } from "../../skill/facts/markdown/markdown.ts";
import { type Section, sections } from "../../skill/facts/markdown/sections.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { isAction, isProcess, outlineOf } from "../assess/explicit-steps.ts";
import { wrappersOf } from "./wrappers.ts";

/**
 * What a section is for, which says how readily it moves and when to read it. Only some tasks need `trouble`,
 * `examples` and `lookup`. A `core` topic is one that most tasks seem to need. A `guide` says what the skill is, what it
 * delivers, what to avoid or where its files are.
 */
export type Role = "trouble" | "examples" | "lookup" | "topic" | "core" | "guide" | "step" | "workflow" | "rules";

/** The first that fits a title. */
const TITLES: readonly (readonly [Role, RegExp])[] = [
  [
    "rules",
    /^\W*(?:(?:the|core|hard|firm|key|general|global|golden|ground|operating|behaviou?ral|strict|absolute) )*(?:rules?|constraints|principles?|safety|boundaries|important|critical|requirements|warnings?)\b(?! of)|\b(?:guardrails|red (?:lines|flags)|iron laws?|non-negotiables?|read (?:this )?(?:first|before)|mandatory|must|never|always|do not|don['’]ts?|not to do|forbidden|(?:critical|important|hard|safety|security) (?:rules?|constraints|notes|guidelines))\b|^\W*(?:reglas|regras|règles|regeln|правила)|规则|規則|原则|原則|约束|制約|禁止|铁律|红线|注意事项|ルール|규칙|원칙/,
  ],
  [
    "trouble",
    /troubleshoot|\b(?:common|known) (?:issues|problems|errors)\b|dépannage|fehlerbehebung|(?:solución|solução) de problemas|故障排|トラブル|문제 ?해결/,
  ],
  ["examples", /\b(?:examples?|samples|ejemplos|exemplos|exemples|beispiele)\b|примеры|示例|範例|使用例|예시|예제/],
  [
    "guide",
    /^\W*(?:overview|purpose|introduction|role|scope|prerequisites|preamble|inputs?|outputs?|goals?|deliverables?|(?:table of )?contents|routing|decision tree|success criteria|definition of done|best practices|(?:reference|bundled|supporting) (?:files|resources))\W*$|\b(?:pitfalls|gotchas|anti-?patterns|common mistakes)\b|\bwhen (?:not )?to (?:use|invoke|activate)\b|\bbefore (?:you )?(?:start|begin)|\brun (?:first|last)\b|\b(?:output|response|report) (?:formats?|contract)\b|\((?:in|out)put\)|\b(?:output|verification|completion|quality|final|delivery) checklist\b|\b(?:pre-?flight|preconditions)\b|\b(?:guard|gate)$|概述|概要|前提|输出格式|개요/,
  ],
  [
    "lookup",
    /\b(?:reference|appendix|annex|glossary|faq|changelog|version history|cheat ?sheet|advanced|recipes|patterns|use cases|scenarios|catalog(?:ue)?|migration|further reading|resources)\b|附录|付録|参考|常见问题|부록/,
  ],
  [
    "workflow",
    /flujo de trabajo|fluxo de trabalho|procédure|ablauf|vorgehen|\b(?:pasos|passos|étapes|schritte)\b|порядок|步驟|^プロトコル$|워크플로|절차/,
  ],
];
const ORDER =
  /\b(?:MUST|NEVER|ALWAYS|DO NOT|CRITICAL|MANDATORY)\b|^[\s>*\d.-]*(?:Never|Always|Do not|Don['’]t)\b|必须|禁止|不得/;
/** A section's first words, where they say that it comes before all else. */
const COMES_FIRST =
  /^\W*(?:before (?:any(?:thing| other)|doing anything|you (?:start|begin|do anything))|(?:always )?(?:do|run|read|check) this (?:first|before))\b/i;
const STEP = /^\W*(?:(?:step|phase|stage) ?-?\d|(?:first|then|next|finally)[:,])/;
/** Under another heading, such as "Common tasks", these may be jobs to choose from. */
const TOP_STEP = /^\W*(?:task|round|wave) ?\d/;
const CORE = /^\W*(?:core|main|key|essential|fundamental)|^核心/;
const FIRM_TAG = /rule|critical|important|constraint|gate|guardrail/i;
const DOCUMENT = /[\w-]+\/[\w-]+\.md\b/g;
const SEVERAL = 3;

const isOptional = (role: Role | undefined): boolean => role === "trouble" || role === "examples" || role === "lookup";

/** Whether a task needs it whatever it is about, so that its pointer sets no condition. */
export const isForAll = (role: Role): boolean => !isOptional(role) && role !== "topic" && role !== "core";

/** Whether a good part of its lines give firm orders. */
function isFirm(text: string): boolean {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const orders = lines.filter((line) => ORDER.test(line)).length;
  return orders >= SEVERAL && orders * 4 >= lines.length;
}

/** By its own title and text, and by the section above it. */
function ownRole(file: TextFile, section: Section, above: Role | undefined): Role {
  const text = file.text.slice(section.start, section.end);
  const title = section.title.toLowerCase();
  const titled = TITLES.find(([, words]) => words.test(title))?.[0];
  const { steps } = outlineOf(file);
  if (titled === "rules" || (above === "rules" && !isOptional(titled)) || isFirm(text)) return "rules";
  if (wrappersOf(file).some((one) => FIRM_TAG.test(one.name) && holds(one, { ...section, end: section.start })))
    return "rules";
  if (STEP.test(title) || (!above && TOP_STEP.test(title))) return "step";
  // An index of the skill's references would put them all a step further away.
  if (new Set(text.match(DOCUMENT)).size >= SEVERAL && (text.match(DOCUMENT)?.length ?? 0) * 200 > text.length)
    return "guide";
  if (isOptional(titled)) return titled as Role;
  if (above && isOptional(above)) return above;
  const own = steps.filter(({ start }) => section.start <= start && start < section.end);
  if (own.length > 1) return "workflow";
  if (own.length === 1 || above === "step" || above === "workflow") return "step";
  if (isProcess(section)) return "workflow";
  const opening = siblingOf(section.heading, 1);
  if (opening && opening.type !== "heading" && COMES_FIRST.test(textOf(opening))) return "rules";
  if (titled || above === "guide") return titled ?? "guide";
  const parts = sections(file).filter(({ parent }) => parent === section);
  const actions = parts.filter((part) => isAction(part.title)).length;
  return CORE.test(title) || (actions >= SEVERAL && actions * 2 >= parts.length) ? "core" : "topic";
}

/** The heading over the whole skill, whose words name its subject. */
export function isTitle(file: TextFile, section: Section): boolean {
  const all = sections(file);
  return section === all[0] && (section.heading.depth === 1 || (section.end === file.text.length && all.length > 1));
}

/** Where siblings are mostly steps, an agent meets each one on its way to the last, whatever it is called. */
function alongTheWay(siblings: readonly Role[]): readonly Role[] {
  const steps = siblings.filter((role) => role === "step").length;
  if (steps < SEVERAL || steps * 2 < siblings.length) return siblings;
  const [first, last] = [siblings.indexOf("step"), siblings.lastIndexOf("step")];
  return siblings.map((role, at) =>
    at > last || isForAll(role) || isOptional(role) ? role : at < first ? "guide" : "step",
  );
}

const roles = fact((file: TextFile): ReadonlyMap<Section, Role> => {
  const found = new Map<Section, Role>();
  const untitled = sections(file).filter((section) => !isTitle(file, section));
  for (const [parent, siblings] of groupBy(untitled, (section) => section.parent)) {
    const own = alongTheWay(siblings.map((section) => ownRole(file, section, parent && found.get(parent))));
    for (const [at, section] of siblings.entries()) found.set(section, own[at] as Role);
  }
  // What most tasks need should not leave the body inside some wider topic.
  for (const section of sections(file).toReversed()) {
    const { parent } = section;
    const [own, above] = [found.get(section), parent && found.get(parent)];
    const isNeeded = own === "rules" ? above === "topic" || above === "lookup" : own === "core" && above === "topic";
    if (parent && isNeeded) found.set(parent, "core");
  }
  return found;
});

export function roleOf(file: TextFile, section: Section): Role {
  return roles(file).get(section) ?? "guide";
}
