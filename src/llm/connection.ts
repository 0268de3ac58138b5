import { UsageError } from "../base/errors.ts";
import { fingerprintOf } from "../base/text/hash.ts";
import { listOf } from "../base/text/wording.ts";
import { anthropicModelId } from "./aliases.ts";
import { ANTHROPIC_TOKEN, PROVIDER_IDS, PROVIDERS, type ProviderId } from "./providers.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** How to reach a model: the flags of every command that can ask one. */
export interface ConnectionFlags {
  llm?: boolean;
  llmCommand?: string;
  llmProvider?: string;
  llmModel?: string;
  llmBaseUrl?: string;
  llmTimeout?: number;
  llmMaxTokens?: number;
  llmContext?: number;
}

export interface Server {
  readonly provider: ProviderId;
  /** As the user and the cache name the model. */
  readonly name: string;
  /** What `name` was in earlier releases, if the user named none. */
  readonly formerNames: readonly string[];
  /** As the server names it. */
  readonly modelId: string;
  readonly baseUrl: string;
  /** Azure wants it in the query of every request. */
  readonly apiVersion: string | undefined;
  /** Whether the server is the provider's own. */
  readonly official: boolean;
  /** Whether only the common part of OpenAI's protocol can be counted on, and perhaps a small context. */
  readonly generic: boolean;
  readonly key: string | undefined;
  readonly keyIsBearer: boolean;
  /** The variable that the key came from, or should have. */
  readonly keyVariable: string;
}

export type Connection = Server | { readonly name: string; readonly command: string };

const OWN_KEY = "SKILL_DOCTOR_LLM_API_KEY";

export const NO_PROVIDER =
  "No model is set up. Set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY, " +
  "pass --llm-base-url for an OpenAI-compatible server, or pass --llm-command.";

/** The first of the variables that is set. An empty one is not: CI on a fork gets its secrets so. */
export function variable(env: Environment, names: readonly string[]): { name: string; value: string } | undefined {
  return names.map((name) => ({ name, value: env[name]?.trim() ?? "" })).find(({ value }) => value !== "");
}

function ownSetting(env: Environment, suffix: string): string | undefined {
  return variable(env, [`SKILL_DOCTOR_LLM_${suffix}`])?.value;
}

/** The program and a hash: its arguments choose the model, but may hold a key. */
function commandName(command: string): string {
  const program = /^\s*(?:\w+=(?:"[^"]*"|'[^']*'|\S*)\s+)*("[^"]*"|\S*)/.exec(command)?.[1] ?? "";
  return `${program.replaceAll('"', "").split(/[\\/]/).at(-1)}@${fingerprintOf(command).slice(0, 6)}`;
}

function namedProvider(name: string): ProviderId {
  const id = PROVIDER_IDS.find((one) => one === name);
  if (!id) throw new UsageError(`Unknown provider \`${name}\`. Choose ${listOf(PROVIDER_IDS, "or")}.`);
  return id;
}

/** A server of one's own wins over a key, so a model's name in a config cannot send the text elsewhere. */
function providerInEnvironment(env: Environment, model: string): ProviderId | undefined {
  const withUrl = PROVIDER_IDS.filter((id) => variable(env, PROVIDERS[id].urls));
  const ready = withUrl.length > 0 ? withUrl : PROVIDER_IDS.filter((id) => variable(env, PROVIDERS[id].keys));
  const maker = PROVIDER_IDS.find((id) => PROVIDERS[id].modelNames.test(model));
  if (maker && (withUrl.length === 0 || withUrl.includes(maker))) return maker;
  return ready[0];
}

function apiUrl(provider: ProviderId, given: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  // The URL is not quoted back, as it may hold a key.
  if (!url || !/^https?:$/.test(url.protocol)) throw new UsageError("A base URL must start with http:// or https://.");
  if (url.username || url.password || [...url.searchParams.keys()].some((name) => name !== "api-version")) {
    throw new UsageError(
      `A base URL cannot hold a password, or a query other than api-version. Put a key in ${OWN_KEY}.`,
    );
  }
  // Azure's portal gives the whole address of a request.
  const path = url.pathname.replace(/(?:\/chat\/completions)?\/?$/, "");
  const isWhole = provider === "openai" ? path !== "" : /\/v\d\w*$/.test(path);
  url.pathname = isWhole ? path : path + PROVIDERS[provider].path;
  return url;
}

/** The variables whose key may go to `url`. A provider's go to its own server, or the one named by its own variable. */
function keyVariables(provider: ProviderId, url: URL, fromOwnFlag: boolean): readonly string[] {
  const owner = PROVIDER_IDS.find((id) => PROVIDERS[id].origin === url.origin);
  if (owner) return PROVIDERS[owner].keys;
  return fromOwnFlag ? [OWN_KEY] : PROVIDERS[provider].keys;
}

/** The model that was asked for by name, if any. */
export function namedModel(flags: ConnectionFlags, env: Environment): string | undefined {
  return flags.llmModel ?? ownSetting(env, "MODEL");
}

/** Reads flags, then the environment. Undefined if neither sets a model up. */
export function findConnection(flags: ConnectionFlags, env: Environment, configModel?: string): Connection | undefined {
  const named = namedModel(flags, env);
  const flagsNameServer = flags.llmProvider !== undefined || flags.llmBaseUrl !== undefined;
  const command = flags.llmCommand ?? (flagsNameServer ? undefined : ownSetting(env, "COMMAND"));
  if (command?.trim() === "") throw new UsageError("--llm-command is empty.");
  if (command !== undefined) return { name: named ?? commandName(command), command };

  const ownUrl = flags.llmBaseUrl ?? ownSetting(env, "BASE_URL");
  const chosen = flags.llmProvider ?? ownSetting(env, "PROVIDER") ?? (ownUrl === undefined ? undefined : "openai");
  const provider = chosen ? namedProvider(chosen) : providerInEnvironment(env, named ?? configModel ?? "");
  if (!provider) return undefined;

  const { urls, models, origin, defaultModel, formerDefaults = [], modelNames } = PROVIDERS[provider];
  const url = apiUrl(provider, ownUrl ?? variable(env, urls)?.value ?? origin);
  const official = url.origin === origin;
  const allowed = keyVariables(provider, url, ownUrl !== undefined);
  const key = variable(env, allowed);
  // Any model may stand behind a compatible server, and a finding must not credit the wrong one.
  const fallback = provider === "openai" && !official ? undefined : defaultModel;
  const wanted = named ?? configModel ?? variable(env, models)?.value;
  const model = wanted ?? fallback;
  return {
    provider,
    name: model ?? "unnamed-model",
    formerNames: wanted === undefined ? formerDefaults : [],
    modelId: model !== undefined && provider === "anthropic" ? anthropicModelId(model, env) : (model ?? "default"),
    baseUrl: url.origin + url.pathname,
    apiVersion: url.searchParams.get("api-version") ?? undefined,
    official,
    generic: provider === "openai" && !official && !modelNames.test(model ?? ""),
    key: key?.value,
    keyIsBearer: key?.name === ANTHROPIC_TOKEN,
    keyVariable: key?.name ?? (allowed[0] as string),
  };
}
