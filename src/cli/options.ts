import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS, type FormatName } from "../report/formats.ts";

export interface ProjectFlags {
  target?: string;
  config?: string | false;
  allowPlugins?: boolean;
}

export interface ReportFlags extends ProjectFlags {
  format: FormatName;
  verbose?: boolean;
  info?: boolean;
  rule?: string;
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

export function between([least, most]: readonly [number, number]): (value: string) => number {
  return (value) => {
    const number = wholeNumber(value);
    if (number < least || number > most) throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
    return number;
  };
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Lets a comma list also be given by repeating its flag. */
export function addToList(value: string, earlier: string | undefined): string {
  return earlier === undefined ? value : `${earlier},${value}`;
}

export function addConfigOptions(command: Command): Command {
  return command
    .option("--config <file>", "use this config file instead of the nearest one")
    .option("--no-config", "use no config file")
    .option("--allow-plugins", "load the config's plugins, which are code");
}

/** The flags that `openProject` takes. */
export function addProjectOptions(command: Command): Command {
  return addConfigOptions(command.option("--target <hosts>", "a comma list of hosts to check for, or all", addToList));
}

export interface CacheFlags {
  cache?: boolean;
}

export function cacheOption(): Option {
  return new Option("--no-cache", "neither read nor write the cache of findings (or set SKILL_DOCTOR_NO_CACHE=1)");
}

export function formatOption(choices: readonly string[] = Object.keys(FORMATS)): Option {
  return new Option("--format <format>", "how to print the report").choices(choices).default("pretty");
}

type Run<Args extends unknown[]> = (...args: Args) => Promise<number>;

/** An action that loads its code only when it runs. `run` returns the exit code. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<{ run: Run<Args> }>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load()).run(...args);
  };
}
