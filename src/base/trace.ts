/** What some work saw of the world outside, in order. A trace inside it is that of a fact which it used. */
export type Trace = ReadonlySet<string | Trace>;

/** In a trace, it says that the same work on the same files might end otherwise. */
export const UNREPEATABLE = "!";

let depth = 0;
/** Made on first use, as most facts see nothing. */
let current: Set<string | Trace> | undefined;

export function isTracing(): boolean {
  return depth > 0;
}

/** Adds to the trace of the work in hand, if one is kept. */
export function note(seen: string | Trace): void {
  if (depth === 0) return;
  current ??= new Set();
  current.add(seen);
}

/** Runs synchronous work, and gives `keep` its trace, even if it throws. The work around it has seen that too. */
export function traced<Value>(work: () => Value, keep: (trace: Trace) => void): Value {
  const outer = current;
  current = undefined;
  depth++;
  try {
    return work();
  } finally {
    const trace = current as Trace | undefined;
    current = outer;
    depth--;
    if (trace) {
      keep(trace);
      note(trace);
    }
  }
}
