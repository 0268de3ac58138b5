import type { Span, TextFile } from "../../../../../src/kit.ts";
import { around, lineAbove } from "../../context.ts";
import { isUnderPlans } from "../../cues.ts";

const LABELS_IT_WRONG =
  /[❌✗]|(?:^|#)\W*(?:wrong|incorrect|bad|error|fails?|old|before|deprecated|avoid|don['’]t|do not|never)\s*(?:[*:!(—–-]|$)|错误(?:示例|用法|[:：])/i;
const SAYS_NOT_TO =
  /\b(?:(?:do not|don['’]t|never|no longer|cannot|can['’]t) (?:use|run|call|pass|do|try|write)|instead of|rather than|there is no)\b|不要/i;
const SAYS_ABSENT =
  /\b(?:not (?:yet )?(?:supported|implemented|exist|work|available)|(?:is|was|were|been) (?:removed|renamed|rejected|refused|gone)|no longer|unrecogni[sz]ed|will fail|planned|coming soon|future|proposed|(?:may|might|could|will|would) (?:add|gain|get))\b|不支持/i;

/** Whether the words at a command show it as what not to run, or as yet to come. */
export function isDisowned(file: TextFile, span: Span): boolean {
  const { before, after } = around(file, span);
  const above = lineAbove(file, span.start, (line) => !/^\s*(?:```|~~~)/.test(line));
  const introduction = /^\s*(?:#|\*\*|[❌✗])|:\s*$/.test(above) ? above : "";
  const lead = before.includes("`") ? (before.split(/[.;] /).at(-1) as string) : introduction;
  const remark = /(?:\s#|`).*?(?=[.;] |$)/.exec(after)?.[0] ?? "";
  const isTold = (words: string): boolean => LABELS_IT_WRONG.test(words) || SAYS_ABSENT.test(words);
  return isTold(lead) || isTold(remark) || SAYS_NOT_TO.test(lead) || isUnderPlans(file, span);
}
