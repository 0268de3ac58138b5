import { setFlagsFromString } from "node:v8";
import { builtIn } from "./built-in.ts";

const ALWAYS = [
  // A linter runs many functions and patterns briefly, and would spend a third of its time compiling each twice.
  "--no-regexp-tier-up",
  "--max-inlined-bytecode-size-cumulative=300",
  // Each skill's syntax tree dies young, and our own threads keep the cores busy.
  "--semi-space-growth-factor=16",
  "--no-parallel-scavenge",
  // A large run's report only grows, and the heap would otherwise be let grow to several times its size.
  "--heap-growing-percent=50",
];
/** Most functions go cold before their optimised code has paid for itself. */
const LATER_TIERS = [
  "--invocation-count-for-maglev=3000",
  "--no-maglev-inlining",
  "--invocation-count-for-turbofan=30000",
];

/** Flags come and go, and an unknown one is printed as an error, so each version of V8 is named: Node 20, 22, 24, 26. */
const TIERS: Record<string, readonly string[]> = {
  "11.3": ["--interrupt-budget=700000"],
  "12.4": ["--invocation-count-for-turbofan=15000"],
  "13.6": LATER_TIERS,
  "14.6": LATER_TIERS,
};

/** V8's defaults suit a server. For the command alone, before the bundle loads: the code cache is tied to the flags. */
export function tuneV8(): void {
  const tiers = TIERS[process.versions.v8.split(".", 2).join(".")];
  if (!tiers) return;
  // Node's own compiled code is refused once a flag changes, so what every run needs of it is loaded first.
  // The bundler would drop a bare import.
  builtIn("node:timers/promises");
  setFlagsFromString([...ALWAYS, ...tiers].join(" "));
}
