import { excerpt, formatCount } from "../../base/text/wording.ts";
import { HOSTS } from "../../generated/hosts.ts";
import type { Encoding } from "../../skill/encoding.ts";
import { field, frontmatter } from "../../skill/facts/frontmatter.ts";
import { flattenedSkill } from "../../skill/flattened-links.ts";
import type { Skill } from "../../skill/skill.ts";
import type { TargetId } from "../../skill/targets.ts";
import { breachesOf, type Outcome, type Values } from "./demands.ts";
import { hostsReading, looseBoolean } from "./fields.ts";
import { oneLine, scalarText } from "./host.ts";
import type { ParsedFile } from "./loader.ts";
import { openaiYaml } from "./openai-yaml.ts";
import { hostFact, hostReading } from "./reading.ts";
import { unreadCause } from "./syntax/faults.ts";
import { UPLOADER, uploadFaults } from "./upload.ts";

/** What one target does with a skill that is placed in its skills folder. */
export interface HostVerdict {
  /** It registers the skill; for a validator, the skill passes. */
  readonly loads: boolean;
  /** The model sees an entry for it from the start, even a bare name. */
  readonly listed: boolean;
  /** It loads the skill as though the frontmatter were not there. */
  readonly frontmatterIgnored: boolean;
  /** Why a skill that loads is not listed: only a person may invoke it, or it waits for a file or a tool. */
  readonly unlisted?: "manual" | "conditional" | "undescribed";
  /** The name that the host knows it by. */
  readonly name: string;
  /** What the host has for the model: not yet escaped, with Claude Code's `when_to_use`, and cut at the host's cap. */
  readonly description: string;
  readonly descriptionChange?: "cut" | "replaced";
  /** Why anything above is not as the author wrote it, as a clause: "the file starts with a byte-order mark". */
  readonly reason?: string;
}

export const ENCODING_CAUSES: Readonly<Record<Exclude<Encoding, "utf-8">, string>> = {
  "utf-8-bom": "the file starts with a byte-order mark",
  "utf-16le": "the file is saved as UTF-16",
  "utf-16be": "the file is saved as UTF-16",
  invalid: "the file is not valid UTF-8",
  binary: "the file is binary data, not text",
};

function flattening(skill: Skill): string | undefined {
  return flattenedSkill(skill) && "it is a symlink that git wrote as a text file";
}

/** Why the host gives up on the file before it reads a field. */
function fileFault(skill: Skill, id: TargetId): string | undefined {
  const { entry, folder } = skill;
  const { entryName } = skill.location;
  const { encodings, maxBytes, reservedFolder } = HOSTS[id].profile;
  if (entryName !== "SKILL.md") return `the file is named ${excerpt(entryName)}, not SKILL.md`;
  if (folder === reservedFolder) return `the folder name \`${folder}\` is reserved`;
  if (entry.problem !== undefined) return flattening(skill) ?? `the file cannot be read: ${entry.problem}`;
  const refused = id === UPLOADER && uploadFaults(skill).find(({ unproven }) => !unproven);
  if (refused) return `the upload is refused, as ${refused.cause}`;
  if (maxBytes && entry.bytes.length > maxBytes) return `the file is over ${formatCount(maxBytes)} bytes`;
  return entry.encoding !== "utf-8" && encodings[entry.encoding] === "drops"
    ? ENCODING_CAUSES[entry.encoding]
    : undefined;
}

/** Why it refuses frontmatter whose fields each meet its demands. */
function refusal(skill: Skill, id: TargetId, values: Values): string | undefined {
  const unknown = HOSTS[id].profile.closed && Object.keys(values).find((key) => hostsReading(key, [id]).length === 0);
  if (unknown) return `\`${excerpt(unknown)}\` is not a key of the specification`;
  if (HOSTS[id].needsFolderName && !isFolderName(skill, scalarText(values.name))) {
    return "the name differs from the folder's";
  }
  return HOSTS[id].refusal?.(values);
}

export function isFolderName({ folder }: Skill, name: string): boolean {
  return name === folder || name.trim().normalize("NFKC") === folder.normalize("NFKC");
}

/** The switch that keeps the skill from this host's model, if it is set. */
export function manualSwitch(skill: Skill, id: TargetId, value: unknown): string | undefined {
  if (HOSTS[id].readsOpenaiYaml) {
    const file = openaiYaml(skill);
    return file?.asksManual && !file.discarded ? "agents/openai.yaml turns `allow_implicit_invocation` off" : undefined;
  }
  const reads = HOSTS[id].profile.manualSwitch;
  const isOn = value !== undefined && (reads === "loose" ? looseBoolean(value) : reads === "strict" && value === true);
  return isOn ? "`disable-model-invocation` is on" : undefined;
}

function hiding(skill: Skill, id: TargetId, values: Values): Pick<HostVerdict, "unlisted" | "reason"> | undefined {
  const manual = manualSwitch(skill, id, values["disable-model-invocation"]);
  if (manual) return { unlisted: "manual", reason: manual };
  const globs = values.paths && hostsReading("paths", [id]).length > 0 ? [values.paths].flat() : [];
  if (globs.some((glob) => glob !== "**")) {
    return { unlisted: "conditional", reason: "it is listed only once a file that matches `paths` is touched" };
  }
  const condition = HOSTS[id].condition?.(values);
  return condition ? { unlisted: "conditional", reason: `it is listed only ${excerpt(condition, 100)}` } : undefined;
}

/** Why a description that the host read is less than was typed. */
function lossIn(skill: Skill, read: string): string | undefined {
  const typed = field(skill, "description");
  if (!typed) return undefined;
  const { text } = skill.entry;
  const rest = typed.broken ? typed.text : typed.text + text.slice(typed.span.end, typed.span.end + 3);
  if (read === typed.text && !rest.includes("#")) return undefined;
  const kept = read.trim();
  const lost = rest.startsWith(kept) ? rest.slice(kept.length) : "";
  if (/^\s*---/.test(lost)) return "the `---` in the description ends the frontmatter";
  const unquoted = !/["'|>]/.test(text[typed.span.start] ?? "");
  return unquoted && /^[ \t]+#/.test(lost) ? "the ` #` in the unquoted description starts a comment" : undefined;
}

function readingOf(skill: Skill, id: TargetId): ParsedFile & { cause?: string } {
  const { encoding, text, bytes } = skill.entry;
  if (encoding === "utf-8" || encoding === "invalid") return hostReading(skill, id);
  if (encoding === "utf-8-bom") return HOSTS[id].load(`\ufeff${text}`);
  const decodes = HOSTS[id].profile.encodings[encoding] === undefined && (bytes[0] as number) >= 0xfe;
  return decodes
    ? hostReading(skill, id)
    : { values: {}, body: text, failure: "fences", cause: ENCODING_CAUSES[encoding] };
}

/** What a host makes of the description that it read, before and after its cap. */
export function shownDescription(id: TargetId, read: string, values: Values): { full: string; description: string } {
  const full = HOSTS[id].describe?.(read, values) ?? read;
  const cap = HOSTS[id].profile.descriptionCap;
  if (!cap || full.length <= cap.max) return { full, description: full };
  const units = cap.utf16 ? full.split("") : [...full];
  return {
    full,
    description: units.length <= cap.max ? full : units.slice(0, cap.max - cap.mark.length).join("") + cap.mark,
  };
}

function judge(skill: Skill, id: TargetId): HostVerdict {
  const dropped = (reason: string): HostVerdict => {
    return { loads: false, listed: false, frontmatterIgnored: false, name: skill.folder, description: "", reason };
  };
  const host = HOSTS[id];
  const fault = fileFault(skill, id);
  if (fault) return dropped(fault);
  const { values, body, failure, cause } = readingOf(skill, id);
  const unread = failure && (cause ?? flattening(skill) ?? unreadCause(skill));
  if (unread && !host.loadsBare) return dropped(unread);

  const breaches = breachesOf(host.profile.demands, values);
  const causeOf = (wanted: Outcome) => breaches.find(({ outcome }) => outcome === wanted)?.cause;
  const fatal = causeOf("drops") ?? refusal(skill, id, values);
  if (fatal) return dropped(fatal);

  const replaced = causeOf("replaces");
  const undescribed = causeOf("hides");
  const hidden = undescribed ? ({ unlisted: "undescribed", reason: undescribed } as const) : hiding(skill, id, values);
  const read = replaced
    ? (host.describeByBody?.(body.slice(0, 8192).split("\n").map(oneLine).filter(Boolean)) ?? "")
    : scalarText(values.description);
  const { full, description } = shownDescription(id, read, values);
  const name = oneLine(scalarText(values.name));
  const cut =
    description === full
      ? lossIn(skill, read)
      : `the description is over ${formatCount(host.profile.descriptionCap?.max ?? 0)} characters`;
  return {
    loads: true,
    listed: !hidden,
    frontmatterIgnored: failure !== undefined && frontmatter(skill).block !== undefined,
    unlisted: hidden?.unlisted,
    name: host.name?.(name, skill.folder, values) ?? (name || skill.folder),
    description,
    descriptionChange: replaced ? "replaced" : cut ? "cut" : undefined,
    reason: unread ?? hidden?.reason ?? replaced ?? cut,
  };
}

/** Works for any target, chosen or not. */
export const hostVerdict = hostFact(judge);
