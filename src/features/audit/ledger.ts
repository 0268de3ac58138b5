import { fact } from "../../base/fact.ts";
import { relative } from "../../skill/paths.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { type Capability, type Hit, isMention, type Mention, type Place, TOPICS } from "./capability.ts";
import { masked } from "./mask.ts";
import type { Scope } from "./scope.ts";

/** Of a longer line, such as a minified one, only the part around the hit is kept. */
const WIDEST_LINE = 300;
const LONGEST_TEXT = 4000;

/** Masked whole, as a secret that is cut or spread over lines would not be recognised. */
const maskedText = fact((file: TextFile): string => masked(file.text));

function lineText(file: TextFile, at: number): string {
  const line = file.lines.spanOf(file.lines.lineAt(at));
  const start = line.end - line.start > WIDEST_LINE ? Math.max(line.start, at - 60) : line.start;
  const end = Math.min(line.end, start + WIDEST_LINE);
  return `${start > line.start ? "…" : ""}${maskedText(file).slice(start, end).trim()}${end < line.end ? "…" : ""}`;
}

function shown(text: string): string {
  const safe = masked(text.slice(0, 4 * LONGEST_TEXT));
  return safe.length > LONGEST_TEXT ? `${safe.slice(0, LONGEST_TEXT)}…` : safe;
}

export interface Cause {
  readonly automatic: boolean;
  readonly startedBy?: Place | undefined;
}

/** What has been found, each thing once, with paths as they are shown and secrets masked. */
export class Ledger {
  readonly capabilities: Capability[] = [];
  readonly mentions: Mention[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly scope: Scope,
    private readonly cwd: string,
  ) {}

  show(path: string): string {
    return masked(relative(this.cwd, path));
  }

  placeOf(source: TextFile | string, at: number): Place {
    return typeof source === "string"
      ? { file: this.show(source), line: 1 }
      : { file: this.show(source.path), line: source.lines.lineAt(at) };
  }

  /** The first account of a thing stands, so what is automatic must be added first. */
  add(source: TextFile | string, hit: Hit, { automatic, startedBy }: Cause = { automatic: false }): void {
    const { topic, at } = hit;
    const path = typeof source === "string" ? source : source.path;
    const place = this.placeOf(source, at);
    const section = isMention(topic) ? "mention" : TOPICS[topic][1];
    const key = (one: string): string =>
      [path, place.line, one, hit.subject, one === "runs" ? hit.text : ""].join("\n");
    if (this.seen.has(key(section)) || (topic === "link" && this.seen.has(key("hosts")))) return;
    this.seen.add(key(section));

    const text = hit.text === undefined && typeof source !== "string" ? lineText(source, at) : shown(hit.text ?? "");
    const skill = this.show(this.scope.ownerOf(path));
    const subject = shown(hit.subject);
    if (isMention(topic)) this.mentions.push({ skill, topic, subject, ...place, text });
    else {
      const peripheral = !automatic && this.scope.isPeripheral(path);
      const kind = TOPICS[topic][0];
      this.capabilities.push({ skill, kind, automatic, ...place, text, topic, subject, startedBy, peripheral });
    }
  }
}
