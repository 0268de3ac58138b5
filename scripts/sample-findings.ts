import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { maskSecrets } from "../src/base/safety/secrets.ts";
import { groupBy } from "../src/base/text/collections.ts";
import { fingerprintOf } from "../src/base/text/hash.ts";
import { printable } from "../src/base/text/printable.ts";
import type { Finding } from "../src/engine/report.ts";

const COMMON = 30;
const USAGE = `Prints a random sample of each rule's findings with their source lines, for judging.
Usage: npx tsx scripts/sample-findings.ts FOLDER... [options]
  --seed TEXT       The same seed, folders and build give the same sample (default 1)
  --count N         Findings for each rule and severity, drawn from the folders in turn (default 30)
  --common N        Draw this many instead where there are ${COMMON} or more
  --rule NAME       Only this rule or family; may be repeated
  --severity LEVEL  Only error, warning or info; may be repeated
  --context N       Source lines on each side (default 2)
  --reports FOLDER  Keep the lint reports there, and reuse those already in it`;

const BIN = fileURLToPath(new URL("../bin/skill-doctor.js", import.meta.url));
const LINE_WIDTH = 300;

type Located = Finding & { folder: string };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "30" },
    common: { type: "string" },
    rule: { type: "string", multiple: true },
    severity: { type: "string", multiple: true },
    context: { type: "string", default: "2" },
    reports: { type: "string" },
  },
});

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

/** A folder's own config and baseline are left out, so that the defaults are what is judged. */
function reportOf(folder: string): string {
  const kept = values.reports && path.join(values.reports, `${path.basename(folder)}-${fingerprintOf(folder)}.json`);
  if (kept && fs.existsSync(kept)) return fs.readFileSync(kept, "utf8");
  const args = [BIN, "lint", "--no-config", "--no-baseline", "--format", "json"];
  const run = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 29 });
  if (run.status !== 0 && run.status !== 1) fail(`Cannot lint ${folder}: ${run.stderr || run.error}`);
  if (kept) {
    fs.mkdirSync(path.dirname(kept), { recursive: true });
    fs.writeFileSync(kept, run.stdout);
  }
  return run.stdout;
}

function isWanted({ rule, severity }: Finding): boolean {
  const isNamed = values.rule?.some((name) => rule === name || rule.startsWith(`${name}/`)) ?? true;
  return isNamed && (values.severity?.includes(severity) ?? true);
}

/** Each folder gives its first before any gives a second, so that one large repository cannot fill the sample. */
function draw(findings: readonly Located[], count: number): Located[] {
  const shuffled = findings
    .map((finding) => ({ finding, lot: fingerprintOf(`${values.seed} ${finding.fingerprint}`) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1));
  return [...groupBy(shuffled, ({ finding }) => finding.folder).values()]
    .flatMap((ofFolder) => ofFolder.map(({ finding }, turn) => ({ finding, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ finding }) => finding);
}

/** Nothing for a folder, a symlink or a binary file. */
function sourceLines({ folder, file, line, column }: Located, context: number): string[] {
  const whole = path.resolve(folder, file);
  const text = fs.lstatSync(whole, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(whole, "utf8") : "";
  if (text === "" || text.includes("\0")) return [];
  const first = Math.max(1, line - context);
  const lines = text.split(/\r?\n/).slice(first - 1, line + context);
  return lines.map((source, index) => {
    const isHit = first + index === line;
    const from = isHit && source.length > LINE_WIDTH ? Math.max(0, column - LINE_WIDTH / 2) : 0;
    return `  ${isHit ? ">" : " "} ${first + index} | ${maskSecrets(source).slice(from, from + LINE_WIDTH)}`;
  });
}

const [count, common, context] = [Number(values.count), Number(values.common ?? values.count), Number(values.context)];
if (positionals.length === 0 || !(count > 0) || !(common > 0) || !(context >= 0)) fail(USAGE);

const all = positionals.flatMap((given): Located[] => {
  const folder = path.resolve(given);
  const { findings }: { findings: Finding[] } = JSON.parse(reportOf(folder));
  return findings.filter(isWanted).map((finding) => ({ ...finding, folder }));
});

const groups = groupBy(all, ({ rule, severity }) => `${rule}, ${severity}`);
for (const [group, findings] of [...groups].sort(([a], [b]) => (a < b ? -1 : 1))) {
  const sample = draw(findings, findings.length >= COMMON ? common : count);
  console.log(`## ${group}: ${sample.length} of ${findings.length}\n`);
  for (const [index, finding] of sample.entries()) {
    const { folder, file, line, severity, message, help } = finding;
    const heading = [`${index + 1}. ${path.resolve(folder, file)}:${line}`, `  ${severity}: ${message}. ${help}`];
    console.log(`${[...heading, ...sourceLines(finding, context)].map(printable).join("\n")}\n`);
  }
}
