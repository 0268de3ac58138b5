export type CapabilityKind = "command" | "hook" | "server" | "grant" | "network" | "credential" | "write" | "hidden";

/** In the order shown. */
export const SECTIONS = ["runs", "fetched", "hidden", "approved", "credentials", "hosts", "outside"] as const;
export type Section = (typeof SECTIONS)[number];

type Entry = readonly [kind: CapabilityKind, section: Section];

/** Within a section, the more serious come first. */
export const TOPICS = {
  hook: ["hook", "runs"],
  server: ["server", "runs"],
  "install-script": ["command", "runs"],
  "setting-command": ["command", "runs"],
  "inline-command": ["command", "runs"],

  "download-run": ["command", "fetched"],
  "download-obey": ["network", "fetched"],
  package: ["command", "fetched"],

  "encoded-command": ["hidden", "hidden"],
  "comment-order": ["hidden", "hidden"],
  invisible: ["hidden", "hidden"],
  program: ["hidden", "hidden"],
  "link-out": ["hidden", "hidden"],
  unread: ["hidden", "hidden"],
  "off-screen": ["hidden", "hidden"],
  blob: ["hidden", "hidden"],
  "comment-note": ["hidden", "hidden"],
  binary: ["hidden", "hidden"],

  "no-prompts": ["grant", "approved"],
  "broad-grant": ["grant", "approved"],
  grant: ["grant", "approved"],

  "credential-store": ["credential", "credentials"],
  environment: ["credential", "credentials"],
  "bundled-secret": ["credential", "credentials"],
  "secret-variable": ["credential", "credentials"],

  send: ["network", "hosts"],
  request: ["network", "hosts"],
  client: ["network", "hosts"],
  address: ["network", "hosts"],

  system: ["write", "outside"],
  write: ["write", "outside"],
  read: ["credential", "outside"],
} as const satisfies Record<string, Entry>;
export type Topic = keyof typeof TOPICS;

/** What is only named or shown, and does nothing. Each has the noun that counts it. */
export const MENTIONS = {
  link: ["link that nothing fetches", "links that nothing fetches"],
  remark: ["path or command in a script's comment", "paths or commands in scripts' comments"],
  comment: ["other Markdown comment", "other Markdown comments"],
  "stray-character": ["file with a stray invisible character", "files with a stray invisible character"],
  media: ["media file", "media files"],
} as const;
export type MentionTopic = keyof typeof MENTIONS;

/** What a reader of one text finds. */
export interface Hit {
  readonly topic: Topic | MentionTopic;
  /** What it is about, such as a host or a path. Hits are grouped by it. */
  readonly subject: string;
  /** An offset into the text. */
  readonly at: number;
  /** What to show in place of the line. */
  readonly text?: string | undefined;
}

export interface Place {
  readonly file: string;
  readonly line: number;
}

interface Listed extends Place {
  /** The folder of the skill that holds the file, or else of its plugin, or else the one that was audited. */
  readonly skill: string;
  readonly subject: string;
  readonly text: string;
}

export interface Capability extends Listed {
  readonly kind: CapabilityKind;
  readonly topic: Topic;
  /** It happens without the model choosing it. */
  readonly automatic: boolean;
  /** The hook, server or command that starts its file. */
  readonly startedBy?: Place | undefined;
  /** The file is a test, a README or a project's own tooling. That orders the report, and hides nothing. */
  readonly peripheral: boolean;
}

export interface Mention extends Listed {
  readonly topic: MentionTopic;
}

export function isMention(topic: Hit["topic"]): topic is MentionTopic {
  return topic in MENTIONS;
}

/** One path that was audited, and how much of each thing it holds. */
export interface Audited {
  readonly path: string;
  readonly plugins: number;
  readonly skills: number;
  readonly commands: number;
  readonly agents: number;
  readonly files: number;
}

export interface Audit {
  readonly audited: readonly Audited[];
  readonly capabilities: readonly Capability[];
  readonly mentions: readonly Mention[];
}

export const DISCLAIMER =
  "This is an inventory, not a malware verdict. It reads text and runs nothing, so code can do more than is listed.";
