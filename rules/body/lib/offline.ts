import { sum } from "../../../src/base/text/collections.ts";
import { type Classifier, type Scores, score } from "./classifier.ts";
import {
  isEntry,
  isExempt,
  isParticular,
  isRequirement,
  isToBeReviewed,
  namesSomething,
  statesScope,
} from "./exempt.ts";
import { statementFeatures } from "./features.ts";
import {
  asksForSomething,
  type Clause,
  isDecision,
  isDefinition,
  isFirmRule,
  isFlattery,
  isName,
  isNounPhrase,
  isOrder,
  isPersona,
  parseClause,
} from "./grammar.ts";
import { type Hedge, hedgeIn, isPassiveAdvice } from "./hedges.ts";
import { screenFeatures } from "./screen.ts";
import type { Statement } from "./statements.ts";

export interface Classification extends Scores {
  /** For each sentence, whether the fault is in it. */
  readonly faulty: readonly boolean[];
  /** For each sentence, if any of them is hedged advice. */
  readonly hedges?: readonly (Hedge | undefined)[];
}

/** The least scores that are reported. docs/measurements/prose.md says how they were chosen. */
export const DEFAULT_CONFIDENCE: Scores = { noOp: 0.7, essay: 0.7 };

/** Lower scores are dropped, whatever a rule's options. */
const LEAST_CONFIDENCE = 0.3;

/** The least rough score, for both faults together, that earns a full one. */
const SCREEN = 0.12;
const LONGEST_STATEMENT = 600;

const KEEP: Classification = { noOp: 0, essay: 0, faulty: [] };
/** A sentence that scores under this, for both faults together, carries real content. */
const CONTENT = 0.1;
/** The bar is higher for an order, whose neighbours may be its reasons, for a figure, and beside a no-op. */
const LIKELY_CONTENT = 0.25;
/** What a sentence must score alone, for both faults together, to be reported with its line. */
const LIKELY_WEAK = 0.4;
/** A line that scores this as an essay is one even if it gives a reason, or a fact in passing. */
const PLAIN_ESSAY = 0.9;

function fullScore(clauses: readonly Clause[], statement: Statement, { full, lexicon }: Classifier): Scores {
  return score(full, (emit) => statementFeatures(clauses, statement, lexicon, emit));
}

function isWeakAlone(clause: Clause, statement: Statement, classifier: Classifier): boolean {
  if (!isPersona(clause) && clause.words.some(isName)) return false;
  const { noOp, essay } = fullScore([clause], statement, classifier);
  return noOp + essay >= LIKELY_WEAK;
}

function carriesContent(clause: Clause, statement: Statement, classifier: Classifier, isNoOp: boolean): boolean {
  const { noOp, essay } = fullScore([clause], statement, classifier);
  // Beside a no-op, what may be a fact must name nothing, and be a finding in its own right.
  if (isNoOp && !isOrder(clause) && clause.words[0]?.tag !== "you" && noOp < LIKELY_CONTENT)
    return essay < DEFAULT_CONFIDENCE.essay || clause.words.some(isName);
  const suspect =
    isNoOp || isOrder(clause) || clause.mood === "rule" || clause.words.some(({ tag }) => tag === "number");
  return noOp + essay < (suspect ? LIKELY_CONTENT : CONTENT);
}

function isWorthScoring(statement: Statement, classifier: Classifier): boolean {
  const { noOp, essay } = score(classifier.screen, (emit) => screenFeatures(statement, emit));
  return noOp + essay >= SCREEN;
}

/** Flattery is a no-op whatever follows it on its line, so it is reported alone. */
function opensWithPersona(clauses: readonly Clause[], statement: Statement, classifier: Classifier): boolean {
  const first = clauses[0] as Clause;
  return isFlattery(first) && fullScore([first], statement, classifier).noOp >= DEFAULT_CONFIDENCE.noOp;
}

function asNoOp(
  noOp: number,
  clauses: readonly Clause[],
  statement: Statement,
  classifier: Classifier,
): Classification {
  if (clauses.some(isDecision) || isToBeReviewed(statement)) return KEEP;
  // A box to tick that gives no order is a criterion, which the agent would not check unasked.
  if (statement.form === "checkbox" && !clauses.some(isOrder)) return KEEP;
  if (clauses.length === 1) return isDefinition(clauses[0] as Clause) ? KEEP : { noOp, essay: 0, faulty: [true] };
  const faulty = clauses.some((clause) => carriesContent(clause, statement, classifier, true))
    ? [opensWithPersona(clauses, statement, classifier)]
    : clauses.map((clause) => isWeakAlone(clause, statement, classifier));
  return faulty.includes(true) ? { noOp, essay: 0, faulty } : KEEP;
}

/** An order is never an essay, whatever its line scores. */
function asEssay(
  essay: number,
  clauses: readonly Clause[],
  statement: Statement,
  classifier: Classifier,
): Classification {
  if (clauses.every(isOrder) || isEntry(statement) || statesScope(statement, clauses)) return KEEP;
  if (clauses.some(isFirmRule) || (statement.form !== "paragraph" && clauses.every(isNounPhrase))) return KEEP;
  if (clauses.length === 1) return { noOp: 0, essay, faulty: [true] };
  const content = clauses.map((clause) => carriesContent(clause, statement, classifier, false));
  if (content.includes(true) && (essay < PLAIN_ESSAY || clauses.some(asksForSomething))) return KEEP;
  const faulty = clauses.map((clause, at) => !isOrder(clause) && !content[at]);
  return faulty.includes(true) ? { noOp: 0, essay, faulty } : KEEP;
}

function hedgesOf({ texts, form }: Statement, { lexicon }: Classifier): (Hedge | undefined)[] {
  const hedges = texts.map((text) => hedgeIn(text, lexicon));
  // In a list, or beside other sentences, the passive mostly states a requirement.
  const passive = !hedges[0] && form === "paragraph" && texts.length === 1 && isPassiveAdvice(texts[0] as string);
  return passive ? [{ directive: undefined }] : hedges;
}

/** How likely a statement is to be a no-op or an essay. At most one of the two is above zero. Cheap tests go first. */
export function classify(statement: Statement, classifier: Classifier): Classification {
  const { texts } = statement;
  if (sum(texts.map(({ length }) => length)) > LONGEST_STATEMENT) return KEEP;
  const hedges = hedgesOf(statement, classifier);
  const hedged = hedges.some(Boolean);
  if (hedged && isRequirement(statement)) return KEEP;
  if (texts.some((text, at) => !hedges[at] && (hedged ? isParticular(text) : namesSomething(text)))) return KEEP;
  if (!hedged && !isWorthScoring(statement, classifier)) return KEEP;

  const clauses = texts.map((text) => parseClause(text, classifier.lexicon));
  if (hedged) {
    const hasContent = clauses.some((one, at) => !hedges[at] && carriesContent(one, statement, classifier, false));
    return hasContent || isExempt(statement) ? KEEP : { noOp: 0, essay: 1, faulty: hedges.map(Boolean), hedges };
  }
  const { noOp, essay } = fullScore(clauses, statement, classifier);
  if (Math.max(noOp, essay) < LEAST_CONFIDENCE || isExempt(statement)) return KEEP;
  if (essay < PLAIN_ESSAY && texts.some(isParticular)) return KEEP;
  return noOp >= essay ? asNoOp(noOp, clauses, statement, classifier) : asEssay(essay, clauses, statement, classifier);
}
