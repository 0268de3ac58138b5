import { type Diagnostic, placeOf, plural, type Skill, skillRule, type TextFile, threshold, z } from "../../src/kit.ts";
import { type Claim, claimOf } from "./lib/claim.ts";
import { deadAnchors } from "./lib/dead-anchors.ts";
import { deadLinks } from "./lib/dead-links.ts";
import type { Certainty } from "./lib/evidence.ts";
import { type Document, fileGraph } from "./lib/graph.ts";
import type { Mention } from "./lib/mentions.ts";
import { isSafeToRespell } from "./lib/miscased.ts";
import { certaintyOfBreak } from "./lib/missing.ts";
import { missingImports } from "./lib/missing-imports.ts";
import { MOST_RELATED } from "./lib/related.ts";
import { likelyMeant, quotePath, quotePaths, respelled } from "./lib/respell.ts";
import { isLeftAtRoot } from "./lib/surroundings.ts";

const GROUP = "absent files";
const SEVERITIES = { certain: undefined, inferred: "warning", doubtful: "info" } as const;

function severityRank({ severity }: Pick<Diagnostic, "severity">): number {
  return severity === undefined ? 2 : severity === "warning" ? 1 : 0;
}

function wrongCase(claim: Claim, certainty: Certainty): Diagnostic {
  const { skill, mention } = claim;
  const { start, end, target } = mention;
  const text = respelled(skill, mention);
  const canFix = certainty !== "doubtful" && isSafeToRespell(claim);
  return {
    message: `${quotePath(mention.text)} is spelled ${quotePath(target)} in the skill, so it is not found where case matters, as on Linux`,
    help: `Write ${quotePath(text ?? target)}, or rename the file.`,
    ...(text && canFix && { fix: { title: `Write ${quotePath(text)}`, safe: true, edits: [{ start, end, text }] } }),
  };
}

function absent(skill: Skill, mention: Mention): Diagnostic {
  if (isLeftAtRoot(skill, mention)) {
    return {
      message: `${quotePath(mention.text)} is at the root of the repository and not in the skill, so it is not installed with the skill`,
      help: "Move the script into the skill's folder, or copy it there if other skills use it too.",
    };
  }
  const meant = likelyMeant(skill, mention);
  const otherwise = mention.isLink ? "remove the link" : "say whose file it is if it is not the skill's";
  const { text, target, base } = mention;
  const leads = base === "relative" && text.startsWith("../") ? ` leads to ${quotePath(target)}, which` : "";
  return {
    message: `${quotePath(text)}${leads} is not in the skill, so the agent is sent to a file that it cannot open`,
    help: meant
      ? `Did you mean ${quotePath(meant)}? Correct the path, or add the file.`
      : `Add the file, correct the path, or ${otherwise}.`,
  };
}

/** So many have one cause, such as a folder that was not copied. */
function together(file: TextFile, missing: ReadonlyMap<string, Diagnostic>): Diagnostic {
  const all = [...missing.values()];
  const files = [...missing.keys()];
  return {
    ...all.toSorted((a, b) => severityRank(b) - severityRank(a))[0],
    subject: GROUP,
    size: files.length,
    data: { files },
    related: all
      .slice(0, MOST_RELATED)
      .flatMap(({ at }) => (at ? [{ ...placeOf(file, at), message: "Not in the skill" }] : [])),
    message: `${plural(files.length, "file")} named here are not in the skill, so the agent cannot open them: ${quotePaths(files)}`,
    help: "Add the files, correct their paths, or remove the mentions.",
  };
}

/** What a baseline may know an absent file by: another spelling of it, or the group that it was counted in. */
function otherSubjects({ mentions }: Document, mention: Mention, maxPerFile: number): string[] {
  const unfound = mentions.filter(({ status, base }) => status === "absent" && base !== "elsewhere");
  const spellings = unfound.filter(({ target, text }) => target === mention.target && text !== mention.text);
  const mayHaveBeenGroup = new Set(unfound.map(({ target }) => target)).size > maxPerFile;
  return [...new Set(spellings.map(({ text }) => text)), ...(mayHaveBeenGroup ? [GROUP] : [])];
}

function* danglingLinks(skill: Skill): Generator<Diagnostic> {
  for (const [path, { from, at }] of deadLinks(skill)) {
    const target = skill.bundle.files.get(path)?.link?.target ?? "";
    yield {
      file: (at && skill.open(from)) ?? skill.pathOf(path),
      at,
      subject: path,
      message: `${quotePath(path)} is a symlink to ${quotePath(target)}, which is absent or leads round in a loop`,
      help: "Replace the symlink with the file itself.",
    };
  }
}

export default skillRule({
  summary: "Every bundled file, heading and module that the skill names must be there, spelled the same way.",
  severity: "error",
  fix: "safe",

  options: z.strictObject({
    maxPerFile: threshold(5, "More absent files or headings than this, named in one file, are reported together."),
  }),

  *check(skill, { maxPerFile }) {
    yield* danglingLinks(skill);
    yield* missingImports(skill);
    for (const document of fileGraph(skill).documents) {
      yield* deadAnchors(skill, document, maxPerFile);
      // An absent file is one fault however often it is named; each wrong spelling needs its own edit.
      const missing = new Map<string, Diagnostic & { at: Mention }>();
      for (const mention of document.mentions) {
        const earlier = missing.get(mention.target);
        const isSettled = earlier !== undefined && earlier.severity === SEVERITIES.certain;
        const certainty = !isSettled && certaintyOfBreak(skill, document, mention);
        if (!certainty) continue;
        const where = { file: document.file, at: mention, severity: SEVERITIES[certainty] };
        if (mention.status === "miscased")
          yield { ...where, ...wrongCase(claimOf(skill, document, mention), certainty) };
        else if (!earlier || severityRank(where) > severityRank(earlier))
          missing.set(mention.target, { ...absent(skill, mention), ...where });
      }
      if (missing.size > maxPerFile) yield together(document.file, missing);
      else for (const one of missing.values()) yield { ...one, standsFor: otherSubjects(document, one.at, maxPerFile) };
    }
  },
});
