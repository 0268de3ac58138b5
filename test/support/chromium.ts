import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

export const executablePath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)))
  .find((file) => fs.existsSync(file));

/** CI installs a browser, so there its absence is a failure. */
export const NO_BROWSER = !executablePath && !process.env.CI;

export function launchChromium() {
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-quic"] });
}
