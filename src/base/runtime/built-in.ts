import { createRequire } from "node:module";

interface BuiltIns {
  "node:child_process": typeof import("node:child_process");
  "node:crypto": typeof import("node:crypto");
  "node:timers/promises": typeof import("node:timers/promises");
}

/** Loads one of Node's own modules on first use. These take milliseconds, which most runs need not pay. */
export function builtIn<Name extends keyof BuiltIns>(name: Name): BuiltIns[Name] {
  return createRequire(process.execPath)(name);
}
