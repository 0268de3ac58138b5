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

function recalled(kept: unknown): unknown {
  if (!(kept instanceof Traced)) return kept;
  note(kept.trace);
  return kept.value;
}

/**
 * Makes a function of a snapshot (a skill, a file or a repo) run once per snapshot, on first use. Whatever reads a tree
 * and is kept for other skills must be kept here, or the cache of findings will not know that they depend on it.
 */
export function fact<Subject extends object, Value>(compute: (subject: Subject) => Value): (subject: Subject) => Value {
  // Stored on the snapshot itself: a WeakMap per fact makes every collection slower in a large run.
  const key = Symbol();
  return (subject) => {
    const holder = subject as { [key]?: unknown };
    const kept = holder[key];
    if (kept !== undefined) return recalled(kept) as Value;
    if (!(key in holder)) holder[key] = isTracing() ? withTrace(compute.bind(undefined, subject)) : compute(subject);
    return recalled(holder[key]) as Value;
  };
}

/** `fact`, computed once for each key, such as each folder of a repository. */
export function keyedFact<Subject extends object, Value>(
  compute: (subject: Subject, key: string) => Value,
): (subject: Subject, key: string) => Value {
  const known = fact((_: Subject) => new Map<string, unknown>());
  return (subject, key) => {
    const values = known(subject);
    if (!values.has(key)) {
      values.set(key, isTracing() ? withTrace(compute.bind(undefined, subject, key)) : compute(subject, key));
    }
    return recalled(values.get(key)) as Value;
  };
}

/** `fact`, for work that has its subject already. */
export function once<Value>(compute: () => Value): () => Value {
  const known = fact(compute);
  const holder = {};
  return () => known(holder);
}
