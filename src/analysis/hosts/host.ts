import { isRecord } from "../../base/text/collections.ts";
import type { Layout } from "../catalog/layouts.ts";
import type { ListingSettings } from "../catalog/listing.ts";
import type { ListingFormat } from "../catalog/listing-formats.ts";
import type { Values } from "./demands.ts";
import type { Loader } from "./loader.ts";
import type { Cause, Layer, Machine, Root } from "./machine.ts";
import type { HostProfile } from "./profiles.ts";

/** All that is known of one target. Each file in `each/` exports one, and the file's name is its id. */
export interface Host {
  readonly profile: HostProfile;
  /** A short name for its column of the matrix, if not its id. */
  readonly heading?: string;
  /** A skill below it is checked for this host alone. `.agents/skills` is no one host's own. */
  readonly ownFolder?: RegExp;
  /** The keys that it reads beyond the specification's, and beyond the profile's `manualSwitch`. */
  readonly fields?: readonly string[];
  readonly load: Loader;
  /** Where three dashes inside a value end the frontmatter. */
  readonly endsAtDashes?: "anywhere" | "line";
  /** It loads a skill whose frontmatter it cannot read. */
  readonly loadsBare?: true;
  /** It refuses a name unlike the folder's. */
  readonly needsFolderName?: true;
  readonly readsOpenaiYaml?: true;
  /** Why it refuses fields that meet its demands. */
  refusal?(values: Values): string | undefined;
  /** What must hold before it lists the skill. */
  condition?(values: Values): string | undefined;
  /** The name that it goes by, if not the declared `text` or else the folder's. */
  name?(text: string, folder: string, values: Values): string;
  /** What it makes of the description, before any cap. */
  describe?(text: string, values: Values): string;
  /** What it uses for a description that it lacks, from the lines that are not blank. */
  describeByBody?(lines: string[]): string;
  /** Whether it acts on a `$1` or an inline command in the body. With `always` there is no escape. */
  readonly substitutes?: "always" | ((text: string, start: number, end: number) => boolean);
  /** `inParents` and `user` are the same as `project` unless given. `LAYOUTS` has the other defaults. */
  readonly layout?: Pick<Layout, "project" | "signs" | "keeps"> & Partial<Layout>;
  readonly listing?: ListingFormat;
  readonly doctor?: {
    readonly settings?: SettingsReader;
    /** What raises the listing's budget. */
    readonly budgetSetting?: string;
    /** Who is first served from the budget, before names decide: by the folder that holds the skill, or by its scope. */
    readonly servesBy?: "folder" | "scope";
    /** What puts descriptions into a listing of names. */
    readonly descriptionsSetting?: string;
    /** Its budget on a model with a 200,000-token window. */
    readonly smallWindowLimit?: number;
    /** Said when a Markdown file lies straight in its skills folder. */
    readonly looseFileNote?: string;
    /** Said when the budget costs a skill anything. */
    readonly lossNote?: string;
  };
}

/** A skill as a host's settings may name it. */
export interface Installed {
  readonly name: string;
  readonly alias: string | undefined;
  /** Its SKILL.md, as found and with links resolved. */
  readonly file: string;
  readonly real: string;
  readonly root: Root;
}

export interface Override extends Cause {
  /** `manual` leaves it to the user. `denied` leaves it listed, but the model's call is refused. */
  readonly effect: "off" | "manual" | "name-only" | "denied";
}

/** A one-file command, which is listed among the skills. */
export interface Command {
  readonly name: string;
  readonly file: string;
  readonly scope: Root["scope"];
}

/** What a host's own settings and variables change. */
export interface HostSettings extends ListingSettings {
  /** Read after its usual folders. */
  readonly roots?: readonly Root[];
  readonly commands?: readonly Command[];
  /** Where a plugin says that skills are, and none can be read. */
  readonly deadPaths?: readonly (Cause & { path: string; name: string })[];
  /** Where a setting cuts each description, in place of the profile's cap. */
  readonly cap?: (Cause & { max: number }) | undefined;
  readonly notes?: readonly string[];
  /** What they do to one skill. */
  overrideOf?(skill: Installed): Override | undefined;
  /** Why its search passes over a file in one of its folders. */
  passesOver?(root: Root, file: string): Cause | undefined;
  /** The budget serves the most used skills first. */
  usageOf?(name: string): number;
}

export type SettingsReader = (machine: Machine, userPath: (path: string) => string) => HostSettings;

export const NO_UTF16 = { "utf-16le": "drops", "utf-16be": "drops" } as const;
export const ONLY_UTF8 = { ...NO_UTF16, "utf-8-bom": "drops", invalid: "drops" } as const;

export function scalarText(value: unknown): string {
  return value === undefined || typeof value === "object" ? "" : String(value);
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

export function positive(value: unknown): number | undefined {
  const number = typeof value === "string" || typeof value === "number" ? Number(value) : 0;
  return Number.isFinite(number) && number > 0 ? number : undefined;
}

export function recordAt(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function stringsAt(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** The value of the last layer that sets it, and that layer's file. */
export function settingIn(layers: readonly Layer[], ...keys: string[]): { value: unknown; file: string } | undefined {
  const at = (value: unknown, key: string): unknown =>
    Object.hasOwn(recordAt(value), key) ? recordAt(value)[key] : undefined;
  return layers
    .map(({ file, values }) => ({ file, value: keys.reduce(at, values) }))
    .findLast(({ value }) => value !== undefined);
}
