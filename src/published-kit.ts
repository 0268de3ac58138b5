/**
 * What plugins get: the core of `kit.ts`, and the internals that were released with it.
 *
 * @deprecated Every name listed here. Each keeps working, so keep its released name when the code is renamed, and add
 * none. docs/library.md lists what to use.
 */

export { isRunDirectly } from "../rules/assets/lib/commands.ts";
export { isSample as isSamplePath } from "../rules/assets/lib/conventions.ts";
export { type Document as ReachedDocument, fileGraph } from "../rules/assets/lib/graph.ts";
export { homePaths } from "../rules/assets/lib/homes.ts";
export { isOwnFile } from "../rules/assets/lib/inventory.ts";
export type { Mention } from "../rules/assets/lib/mentions.ts";
export { certaintyOfBreak as brokenness } from "../rules/assets/lib/missing.ts";
export { existsOutside, leavesSkill, staysInCompany, usesBackslashes } from "../rules/assets/lib/portability.ts";
export { likelyMeant, quotePath, respelled } from "../rules/assets/lib/respell.ts";
export { unsignposted } from "../rules/assets/lib/signposts.ts";
export { unusedPaths } from "../rules/assets/lib/unused.ts";
export { commandRuns } from "../rules/body/lib/command-runs.ts";
export { deletions } from "../rules/body/lib/deletion.ts";
export { weakSentenceDiagnosis } from "../rules/body/lib/diagnosis.ts";
export { isForbidden } from "../rules/body/lib/exempt.ts";
export { adviceToShorten } from "../rules/body/lib/largest-sections.ts";
export { DEFAULT_CONFIDENCE } from "../rules/body/lib/offline.ts";
export { repeatedInstructions } from "../rules/body/lib/repeats.ts";
export { directiveFor, rewriting } from "../rules/body/lib/rewrite.ts";
export { type Placeholder, placeholdersIn } from "../rules/body/lib/substitution.ts";
export { type WeakSentence, weakSentences } from "../rules/body/lib/verdicts.ts";
export { type NameClash, nameClashes } from "../rules/catalog/lib/clashes.ts";
export { vagueness } from "../rules/description/lib/vague.ts";
export { evalProblems } from "../rules/evals/lib/problems.ts";
export { areFarFromSkill, namesSkill } from "../rules/evals/lib/triggers.ts";
export { demandedPhrase, hasVaguePrompt, isUngradable, seemsEdgeCase } from "../rules/evals/lib/wording.ts";
export { type FieldFault, fieldFaults } from "../rules/frontmatter/lib/field-faults.ts";
export { valueLosses } from "../rules/frontmatter/lib/losses.ts";
export { intendedKey } from "../rules/frontmatter/lib/misspelling.ts";
export { moveToMetadata } from "../rules/frontmatter/lib/move-to-metadata.ts";
export { outcomesOfFault } from "../rules/frontmatter/lib/outcome.ts";
export { renameToFolder } from "../rules/frontmatter/lib/rename.ts";
export { CHECK_ADVICE } from "./analysis/assess/advice.ts";
export { CHECK_IDS, type CheckId } from "./analysis/assess/checks.ts";
export {
  type CatalogCard,
  type CatalogMember,
  cardCatalogs,
  catalogCard,
  detached,
  hostView,
} from "./analysis/catalog/card.ts";
export { describeLosses, type ListingCost, listingCosts, listingOf, losersOf } from "./analysis/catalog/listing.ts";
export { hasListing, LISTING_FORMATS, type ListedSkill, type ListingHost } from "./analysis/catalog/listing-formats.ts";
export { overlapsIn, USUAL_SIMILARITY } from "./analysis/catalog/overlap.ts";
export { descriptionParts, hasListedTrigger, listedWhenToUse } from "./analysis/description/activation.ts";
export { type DescriptionParts, splitDescription } from "./analysis/description/split.ts";
export { englishDescription, indirection } from "./analysis/description/wording.ts";
export { consequence, ONLY_ELSEWHERE, unreadOutcome } from "./analysis/hosts/consequence.ts";
export { hostsReading, KNOWN_FIELDS, type KnownField, looseBoolean } from "./analysis/hosts/fields.ts";
export { type OpenaiFault, openaiYaml } from "./analysis/hosts/openai-yaml.ts";
export { HOST_PROFILES, type HostProfile, hostLabel, NEED_FOLDER_NAME } from "./analysis/hosts/profiles.ts";
export { hostReading } from "./analysis/hosts/reading.ts";
export { type HostSummary, hostSummaries, isManualOnly } from "./analysis/hosts/summary.ts";
export { dialectFault, syntaxFaults } from "./analysis/hosts/syntax/faults.ts";
export { quoteFix } from "./analysis/hosts/syntax/quote.ts";
export { ENCODING_CAUSES, isFolderName } from "./analysis/hosts/verdict.ts";
export { skillSeries } from "./analysis/results/locate.ts";
export { recentIterations } from "./analysis/results/series.ts";
export { comparisonsOf, concernsOf, RESULT_LIMITS } from "./analysis/results/verdict.ts";
export { findHiddenText, type HiddenText } from "./analysis/safety/invisible.ts";
export { caseKey, type EvalSummary, evalSummary, isUsableCase } from "./analysis/suites/cases.ts";
export { findInput } from "./analysis/suites/inputs.ts";
export { ACCEPT_DRAFTS, areEvalsKnown, evalsPlace, whyNoEvals } from "./analysis/suites/missing.ts";
export { belongsToEvals, evalSuites } from "./analysis/suites/suites.ts";
export { type EvalProblem, type EvalSuite, hasExpectedResult } from "./analysis/suites/types.ts";
export { findSecrets } from "./base/safety/secrets.ts";
export { groupBy, sum, wordSet } from "./base/text/collections.ts";
export { compareText, formatCount, nearest } from "./base/text/wording.ts";
export * from "./kit.ts";
export { type Body, lineOfToken, tokensIn } from "./skill/facts/body.ts";
export { frontmatterOf } from "./skill/facts/frontmatter.ts";
export { type FrontmatterBlock, frontmatterBlock } from "./skill/facts/frontmatter-block.ts";
export { conflictSpans, isScaffold, scaffoldSpans } from "./skill/facts/leftovers.ts";
export { markdownProblem, TOO_DEEP } from "./skill/facts/markdown/guard.ts";
export { enclosing, nodeAt, parentOf, siblingOf } from "./skill/facts/markdown/markdown.ts";
export { unreadablePaths } from "./skill/facts/text-files.ts";
export { isScript as isScriptPath, isTestMaterial as isTestPath } from "./skill/file-kinds.ts";
export { LIMITS, SKILL_TOO_LARGE } from "./skill/limits.ts";
export { type SuppressionOutcome, type SuppressionRule, suppressionRule } from "./skill/rule.ts";
export { modelVerdict, type Verdict } from "./skill/verdicts/lookup.ts";
