import type { Datum } from "../../../skill/facts/datum.ts";
import { frontmatterBlock } from "../../../skill/facts/frontmatter-block.ts";
import type { TextFile } from "../../../skill/text-file.ts";
import { parseData } from "../data/parse.ts";
import type { EvalCase } from "../types.ts";

// The marks that keep a case from running. A spreadsheet or a YAML 1.1 parser has its own spellings of true.

type Mark = "draft" | "disabled";

const ON = /^(?:true|yes|y|on|1|x|[✓✔✅])$/i;
const OFF = /^(?:false|no|n|off|0)$/i;
const MARK_KEY = /^(?:is[-_]?)?(draft|enabled?|active|disabled?|skip(?:ped)?|status)$/i;

function markAt(holder: Datum, key: string): Mark | undefined {
  const name = MARK_KEY.exec(key)?.[1]?.toLowerCase();
  const text = name && holder.get(key)?.text;
  if (!text) return undefined;
  if (name === "draft") return ON.test(text) || /^draft$/i.test(text) ? "draft" : undefined;
  if (name === "status")
    return /^draft$/i.test(text) ? "draft" : /^(?:disabled|skip(?:ped)?)$/i.test(text) ? "disabled" : undefined;
  // `skip` often holds its reason.
  return OFF.test(text) === /^(?:enable|active)/.test(name) ? "disabled" : undefined;
}

/** Of a case, or of a group or a suite that holds cases. */
export function markOf(...nodes: readonly (Datum | undefined)[]): Mark | undefined {
  for (const holder of nodes.flatMap((node) => (node ? [node, ...node.all("metadata")] : []))) {
    for (const key of holder.keys) {
      const mark = markAt(holder, key);
      if (mark) return mark;
    }
  }
  return undefined;
}

export function markOfPage(file: TextFile): Mark | undefined {
  const block = frontmatterBlock(file);
  return block && markOf(parseData(file, [], "YAML", file.text.slice(0, block.yaml.end)));
}

export function withMark(cases: readonly EvalCase[], mark: Mark | undefined): EvalCase[] {
  return cases.map((one) => (mark && !one.placeholder ? { ...one, placeholder: mark } : one));
}
