import { maskSecrets } from "../base/safety/secrets.ts";
import { listingsOf } from "../engine/listings.ts";
import type { Report } from "../engine/report.ts";
import type { Selected } from "../engine/selection.ts";
import type { Format, ReportContext } from "../report/format.ts";
import { FORMATS } from "../report/formats.ts";
import { withMaskedPaths } from "../report/masked-paths.ts";
import { sourceReader } from "../report/source.ts";
import { basename } from "../skill/paths.ts";
import type { ReportFlags } from "./options.ts";
import { outputStyle, print, tell } from "./terminal.ts";

/** Prints the report, then its notices and failures. `pretty` replaces that format for a command with its own. */
export async function printReport(
  { project, selection }: Selected,
  report: Report,
  command: ReportContext["command"],
  flags: ReportFlags,
  pretty?: Format,
): Promise<void> {
  const format = (flags.format === "pretty" && pretty) || (await FORMATS[flags.format]());
  const { dir } = project.config;
  const context: ReportContext = {
    command,
    rules: project.rules,
    folder: maskSecrets(basename(project.cwd)),
    ...outputStyle(),
    verbose: flags.verbose === true,
    info: flags.info === true,
    narrowed: flags.rule !== undefined,
    matrix: (project.input.target?.length ?? 0) > 1,
    optionsOf: (id) => (project.settingsFor(dir).rules.has(id) ? project.optionsOf(id).at(dir) : undefined),
    listings: () => listingsOf(project, selection),
    source: sourceReader(project, report),
  };
  print(format(withMaskedPaths(report), context));
  const cut = flags.format === "sarif" ? (await import("../report/sarif.ts")).sarifOverflow(report) : [];
  for (const notice of [...report.notices, ...cut]) tell(notice);
  for (const failure of report.failures) tell(`error: ${failure}`);
}
