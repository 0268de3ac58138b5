import { groupBy } from "../../base/text/collections.ts";
import { type Capability, type Section, TOPICS, type Topic } from "./capability.ts";

/** The capabilities that share a row. The first is the most serious, and stands for the rest. */
export type Group = readonly [Capability, ...Capability[]];

const ORDER = Object.keys(TOPICS) as Topic[];
/** These are rare and grave, so they come first wherever they lie. */
const GRAVE: ReadonlySet<Topic> = new Set(["download-run", "encoded-command", "comment-order", "invisible", "program"]);
/** A row for each text: two hooks on one event are two things, and two calls of one host are one. */
const BY_TEXT: ReadonlySet<Topic> = new Set([
  ...(["hook", "server", "install-script", "setting-command", "inline-command"] as const),
  ...(["encoded-command", "comment-order"] as const),
]);
const FIRST_OF_TOPIC = /^(?:Bash(?:\(\*\))?|secrecy in a comment)$/;
const LOCAL = /^localhost$|(?:^|\.)example\.(?:com|org|net)$/;

function compare(a: Capability, b: Capability): number {
  const rank = (one: Capability): number[] => [
    Number(!GRAVE.has(one.topic)),
    Number(!one.automatic),
    Number(one.peripheral),
    Number(LOCAL.test(one.subject)),
    ORDER.indexOf(one.topic),
    Number(!FIRST_OF_TOPIC.test(one.subject)),
  ];
  const [first, second] = [rank(a), rank(b)];
  return first.map((value, at) => value - (second[at] as number)).find((apart) => apart !== 0) ?? 0;
}

/** The tool that installs a package, or the path that is written or used. */
function wordOf(subject: string, at: number): string {
  return subject.split(" ").at(at) as string;
}

/** These are many and alike, so their row names them all in place of quoting one. */
export function listedTogether({ topic, subject, automatic }: Capability): string | undefined {
  if (topic === "grant") return "narrower grants";
  return topic === "package" && !automatic ? `${wordOf(subject, 0)} packages` : undefined;
}

function keyOf(one: Capability): string {
  const { topic, subject, text } = one;
  // One script is often hooked to many events. In another plugin, the same words start another script.
  if (topic === "hook") return text.includes("PLUGIN_ROOT") ? `${one.skill}\n${text}` : text;
  if (topic === "write" || topic === "read") return wordOf(subject, -1);
  // Such a host mostly takes the end of a code span for a command.
  if (topic === "inline-command" && subject.endsWith("only)")) return subject;
  return listedTogether(one) ?? (BY_TEXT.has(topic) ? `${subject}\n${text}` : subject);
}

/** The rows of one section, most serious first. */
export function groupsIn(capabilities: readonly Capability[], section: Section): Group[] {
  const sorted = capabilities.filter(({ topic }) => TOPICS[topic][1] === section).sort(compare);
  return [...groupBy(sorted, keyOf).values()] as unknown as Group[];
}
