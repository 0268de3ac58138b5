import type { Config } from "../engine/config/config.ts";
import type { Shelf } from "../engine/verdict-cache/format.ts";
import { cachedModel } from "../engine/verdict-cache/read.ts";
import { type ConnectionFlags, type Environment, findConnection, namedModel } from "./connection.ts";

/** The name that this run's verdicts are kept under. A new default model must not make anyone pay for them again. */
export function shelfName(
  shelf: Shelf<unknown>,
  flags: ConnectionFlags,
  env: Environment,
  config: Config,
): string | undefined {
  const connection = findConnection(flags, env, config.llm.model);
  if (!connection) return namedModel(flags, env) ?? cachedModel(shelf, config);
  const names = [connection.name, ...("formerNames" in connection ? connection.formerNames : [])];
  return names.find((name) => shelf.models.has(name)) ?? connection.name;
}
