import { CHECK_IDS } from "../../analysis/assess/checks.ts";
import { formatCount, plural } from "../../base/text/wording.ts";
import { countBySeverity } from "../../engine/report.ts";
import type { Severity } from "../../skill/rule.ts";
import { signed } from "../branch.ts";
import { hostsTone, isAltered } from "./hosts.ts";
import { type Markup, markup } from "./markup.ts";
import { isBlocked, type Row, type Sheet } from "./sheet.ts";

export interface Column {
  /** Its name in an address. */
  readonly key: string;
  readonly label: string;
  /** The first click sorts the worst to the top, and here the worst is the least. */
  readonly ascends?: true;
  cell(row: Row): { value: number; text: Markup | string; tone?: string };
}

const counted = (key: string, label: string, severity: Severity): Column => ({
  key,
  label,
  cell({ findings }) {
    const value = countBySeverity(findings)[severity];
    return { value, text: formatCount(value), tone: value > 0 ? severity : "dim" };
  },
});

const cost = (key: "description" | "body", label: string): Column => ({
  key,
  label,
  cell({ skill: { tokens, tokenChange } }) {
    const change = tokenChange?.[key];
    const since = change ? markup` <small title="Since the merge base">(${signed(change)})</small>` : "";
    return { value: tokens[key], text: markup`${formatCount(tokens[key])}${since}` };
  },
});

const GATE: Column = {
  key: "gate",
  label: "Gate",
  cell(row) {
    if (isBlocked(row)) return { value: 2, text: markup`<b>blocked</b>`, tone: "error" };
    return row.skill.gate?.waived
      ? { value: 1, text: "excused", tone: "warning" }
      : { value: 0, text: "passed", tone: "green" };
  },
};

const TESTABILITY: Column = {
  key: "testability",
  label: "Testability",
  ascends: true,
  cell({ skill: { testability } }) {
    const dots = CHECK_IDS.map((id) => (testability.checks[id] ? "●" : "○")).join("");
    return {
      value: testability.score,
      text: markup`<span class="dots" aria-hidden="true">${dots}</span> ${testability.score}`,
    };
  },
};

const EVALS: Column = {
  key: "evals",
  label: "Evals",
  ascends: true,
  cell: ({ skill: { evals } }) =>
    evals.status === "usable"
      ? { value: evals.cases, text: plural(evals.cases, "case"), tone: "green" }
      : { value: -1, text: evals.status, tone: evals.status === "none" ? "dim" : "warning" },
};

const HOSTS: Column = {
  key: "hosts",
  label: "Hosts affected",
  cell({ hosts }) {
    const value = hosts.filter(isAltered).length;
    return { value, text: `${value} of ${hosts.length}`, tone: value > 0 ? hostsTone(hosts) : "dim" };
  },
};

/** A count that the run did not take has no column, as a 0 there would be untrue. */
export function columnsOf({ report, context: { command } }: Sheet): Column[] {
  const lints = command !== "assess";
  return [
    command === "gate" && GATE,
    lints && counted("errors", "Errors", "error"),
    lints && !report.hidden.quieted && counted("warnings", "Warnings", "warning"),
    command === "lint" && !report.hidden.quieted && counted("info", "Info", "info"),
    cost("description", "Description tokens"),
    cost("body", "Body tokens"),
    TESTABILITY,
    EVALS,
    HOSTS,
  ].filter((column) => column !== false);
}
