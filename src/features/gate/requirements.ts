import { isManualOnly } from "../../analysis/hosts/summary.ts";
import { whyNoEvals } from "../../analysis/suites/missing.ts";
import { evalSuites } from "../../analysis/suites/suites.ts";
import { listOf, plural } from "../../base/text/wording.ts";
import type { GateSettings, Requirement } from "../../engine/config/gate-settings.ts";
import type { Finding, SkillSummary } from "../../engine/report.ts";
import { flattenedSkill } from "../../skill/flattened-links.ts";
import type { Skill } from "../../skill/skill.ts";
import type { GatedSkill } from "./gated-skill.ts";
import { resultsShortfall } from "./results.ts";

/** A requirement that a skill misses. */
export interface Shortfall {
  readonly requirement: Requirement;
  readonly message: string;
  readonly help: string;
  /** How much of it the skill has, where a baseline can hold that. Findings have entries of their own. */
  readonly has?: number;
}

/** Rules that say what a requirement says, and so must not block a second time, or outlast its waiver. */
const SAID_BY: Readonly<Record<string, Requirement>> = {
  "evals/missing": "evals",
  "evals/too-few": "cases",
  "evals/negative-cases": "negatives",
  "evals/results": "results",
  "structure/testability": "testability",
};

/** The settings, tightened to what `--strict` asks. */
export function strictly(settings: GateSettings): GateSettings {
  return {
    ...settings,
    requireEvals: true,
    minCases: Math.max(settings.minCases, 3),
    minNegatives: Math.max(settings.minNegatives, 1),
    maxErrors: 0,
    maxWarnings: 0,
  };
}

const FROM_ARCHIVE = {
  message: "The archive holds no usable evals; packagers leave them out, so the skill's source is needed",
  help: "Run the gate on the folder that the archive was made from.",
};

function missingEvals(skill: Skill): Shortfall | undefined {
  const why = whyNoEvals(skill);
  if (!why) return undefined;
  const { message, help } = skill.location.archive === undefined ? why : FROM_ARCHIVE;
  return { requirement: "evals", message, help, has: 0 };
}

/** A harness's cases cannot be counted, so "add a case" would not help. */
function uncounted(skill: Skill, what: "cases" | "negatives"): string | undefined {
  const isUncounted = evalSuites(skill).some(({ declared }) => declared && declared[what] === undefined);
  return isUncounted
    ? `Say how many its harness holds, with \`${what}\` in the harness's entry in the config.`
    : undefined;
}

function* suiteShortfalls({ summary, open }: GatedSkill, settings: GateSettings): Generator<Shortfall | undefined> {
  const { status, cases, negatives } = summary.evals;
  const { requireEvals, minCases, minNegatives } = settings;
  if (status !== "usable") {
    if (requireEvals) yield missingEvals(open());
    return;
  }
  if (cases < minCases) {
    yield {
      requirement: "cases",
      message: `The skill has ${plural(cases, "distinct eval case")}, and the gate asks for ${minCases}`,
      help:
        uncounted(open(), "cases") ??
        `Add ${plural(minCases - cases, "case")}, each with a prompt that a user would type and what a good result holds.`,
      has: cases,
    };
  }
  if (negatives < minNegatives && !isManualOnly(open())) {
    yield {
      requirement: "negatives",
      message: `The skill has ${plural(negatives, "negative case")}, and the gate asks for ${minNegatives}`,
      help:
        uncounted(open(), "negatives") ??
        'Add a near miss: a prompt close to the skill\'s subject that it should leave alone, marked `"should_trigger": false`.',
      has: negatives,
    };
  }
}

function testabilityShortfall({ score, checks }: SkillSummary["testability"], least: number): Shortfall | undefined {
  if (score >= least) return undefined;
  const unmet = Object.entries(checks).flatMap(([check, met]) => (met ? [] : check));
  return {
    requirement: "testability",
    message: `The skill's testability is ${score} of 6, and the gate asks for ${least}`,
    help: `Run \`skill-doctor assess\` to see what to add for ${listOf(unmet)}.`,
    has: score,
  };
}

export function excess(
  findings: readonly Finding[],
  severity: "error" | "warning",
  most = Infinity,
  owner = "skill",
): Shortfall | undefined {
  const found = findings.filter((finding) => finding.severity === severity);
  if (found.length <= most) return undefined;
  const rules = listOf([...new Set(found.map(({ rule }) => rule))], "and", 4);
  const them = found.length === 1 ? "it" : "them";
  const fixable = found.some(({ fix }) => fix?.safe) ? " `skill-doctor lint --fix` can help." : "";
  return {
    requirement: `${severity}s`,
    message: `The ${owner} has ${plural(found.length, severity)} (${rules}), and the gate allows ${most || "none"}`,
    help: `Mend ${them}, or suppress a wrong finding with a reason.${fixable}`,
  };
}

function unmetBy(gated: GatedSkill, settings: GateSettings): Shortfall[] {
  // A link that git wrote as text has nothing to test. That goes unsaid only if `file/flattened-link` blocks it.
  const links = gated.findings.filter(({ rule }) => rule === "file/flattened-link");
  if (excess(links, "error", settings.maxErrors) && flattenedSkill(gated.open())) return [];
  return [
    ...suiteShortfalls(gated, settings),
    testabilityShortfall(gated.summary.testability, settings.minTestability),
    resultsShortfall(gated, settings),
  ].filter((one) => one !== undefined);
}

/** Everything that the skill misses, before waivers and the baseline. */
export function shortfallsOf(gated: GatedSkill, settings: GateSettings): Shortfall[] {
  const unmet = unmetBy(gated, settings);
  const findings = gated.findings.filter(({ rule }) => !unmet.some((one) => one.requirement === SAID_BY[rule]));
  return [
    ...unmet,
    excess(findings, "error", settings.maxErrors),
    excess(findings, "warning", settings.maxWarnings),
  ].filter((one) => one !== undefined);
}
