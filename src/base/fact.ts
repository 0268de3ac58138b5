import { isTracing, note, type Trace, traced } from "./trace.ts";

/** A value with what was read to make it. Whoever uses it later depends on those reads, and does not repeat them. */
class Traced {
  constructor(
    readonly value: unknown,
    readonly trace: Trace,
  ) {}
}

function withTrace(compute: () => unknown): unknown {
  let trace: Trace | undefined;
  const value = traced(compute, (seen) => {
    trace = seen;
  });
  return trace ? new Traced(value, trace) : value;
}

type Memo = Map<unknown, unknown>;

function recall<Input, Value>(memo: Memo, key: unknown, compute: (input: Input) => Value, input: Input): Value {
  let kept = memo.get(key);
  if (kept === undefined && !memo.has(key)) {
    kept = isTracing() ? withTrace(compute.bind(undefined, input)) : compute(input);
    memo.set(key, kept);
  }
  if (!(kept instanceof Traced)) return kept as Value;
  note(kept.trace);
  return kept.value as Value;
}

// One map on the snapshot itself. A WeakMap slows every collection in a large run, and a property for each fact would
// turn the snapshot into a dictionary, whose every read is slow.
const MEMO = Symbol();

function memoOf(subject: { [MEMO]?: Memo }): Memo {
  // Not enumerable, so that a changed copy of the snapshot does not share it.
  return (subject[MEMO] ?? Object.defineProperty(subject, MEMO, { value: new Map() })[MEMO]) as Memo;
}

/**
 * Makes a function of a snapshot (a skill, a file or a repo) run once per snapshot, on first use. Whatever reads a tree
 * and is kept for other skills must be kept here, or the cache of findings will not know that they depend on it.
 */
export function fact<Subject extends object, Value>(compute: (subject: Subject) => Value): (subject: Subject) => Value {
  return (subject) => recall(memoOf(subject), compute, compute, subject);
}

/** `fact`, computed once for each key, such as each folder of a repository. */
export function keyedFact<Subject extends object, Value>(
  compute: (subject: Subject, key: string) => Value,
): (subject: Subject, key: string) => Value {
  const known = fact((subject: Subject) => ({ memo: new Map(), computeFor: (key: string) => compute(subject, key) }));
  return (subject, key) => {
    const { memo, computeFor } = known(subject);
    return recall(memo, key, computeFor, key);
  };
}

/** `fact`, for work that has its subject already. */
export function once<Value>(compute: () => Value): () => Value {
  const memo: Memo = new Map();
  return () => recall(memo, compute, compute, undefined);
}
