import { spawnSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../bin/skill-doctor.js", import.meta.url));

/** Extra certificates triple the start of an empty Node, which would flatter every ratio. */
export const ENV: NodeJS.ProcessEnv = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  NODE_OPTIONS: undefined,
  // A peer that is a script then runs on this Node too.
  PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
  SKILL_DOCTOR_NO_CACHE: "1",
};

export interface Command {
  readonly words: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
  /** Runs before each start, and is not timed. */
  readonly prepare?: () => void;
}

const PRINT_PEAK =
  'data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

function run({ words: [command = "", ...args], env, prepare }: Command): { milliseconds: number; stderr: string } {
  prepare?.();
  const start = performance.now();
  const { status, stderr } = spawnSync(command, args, {
    env: { ...ENV, ...env },
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0 && status !== 1) throw new Error(`${command} ${args.join(" ")} failed: ${stderr}`);
  return { milliseconds: performance.now() - start, stderr };
}

/** The wall time and peak resident memory of one run of a Node command. */
export function measure([node = "", ...args]: readonly string[]): { milliseconds: number; megabytes: number } {
  const { milliseconds, stderr } = run({ words: [node, "--import", PRINT_PEAK, ...args] });
  return { milliseconds, megabytes: Math.round(Number(/^peak (\d+)/m.exec(stderr)?.[1]) / 1024) };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] as number;
}

/** Each command's median wall time, after one run to warm caches. They take turns, so that load hits all alike. */
export function interleaved(commands: readonly Command[], rounds: number): number[] {
  const times = Array.from({ length: rounds + 1 }, () => commands.map((command) => run(command).milliseconds)).slice(1);
  return commands.map((_, index) =>
    percentile(
      times.map((round) => round[index] as number),
      0.5,
    ),
  );
}
