import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** Tests start the real command, and read the rank table and the chunks, so the build must be current. */
export default function build() {
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], { stdio: "inherit" });
  // The commands that tests start use a cache of findings, and it must not be the user's.
  const cache = fs.mkdtempSync(path.join(os.tmpdir(), "skill-doctor-cache-"));
  process.env.XDG_CACHE_HOME = cache;
  return () => fs.rmSync(cache, { recursive: true, force: true });
}
