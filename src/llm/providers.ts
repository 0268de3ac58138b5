export const PROVIDER_IDS = ["anthropic", "openai", "gemini"] as const;

export type ProviderId = (typeof PROVIDER_IDS)[number];

export interface Provider {
  /** Environment variables, the first that is set winning. */
  readonly keys: readonly string[];
  readonly urls: readonly string[];
  readonly models: readonly string[];
  readonly origin: string;
  /** The API's path, which the providers' own clients differ on including in a base URL. */
  readonly path: string;
  readonly defaultModel: string;
  /** The defaults of earlier releases, whose cached verdicts still count. */
  readonly formerDefaults?: readonly string[];
  readonly modelNames: RegExp;
}

/** The one key that is sent as a bearer token to a provider that otherwise takes a header of its own. */
export const ANTHROPIC_TOKEN = "ANTHROPIC_AUTH_TOKEN";

export const PROVIDERS: Record<ProviderId, Provider> = {
  anthropic: {
    keys: ["ANTHROPIC_API_KEY", ANTHROPIC_TOKEN],
    urls: ["ANTHROPIC_BASE_URL"],
    models: ["ANTHROPIC_MODEL"],
    origin: "https://api.anthropic.com",
    path: "/v1",
    defaultModel: "claude-haiku-5-5",
    modelNames: /^claude-|^(?:haiku|sonnet|opus|opusplan|fable)(?:\[|$)/,
  },
  openai: {
    keys: ["OPENAI_API_KEY"],
    urls: ["OPENAI_BASE_URL", "OPENAI_API_BASE"],
    models: ["OPENAI_MODEL"],
    origin: "https://api.openai.com",
    path: "/v1",
    defaultModel: "gpt-5.4-mini",
    modelNames: /^(?:gpt-\d|o\d)/,
  },
  gemini: {
    keys: ["GOOGLE_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    urls: ["GOOGLE_GEMINI_BASE_URL", "GEMINI_BASE_URL"],
    models: ["GEMINI_MODEL"],
    origin: "https://generativelanguage.googleapis.com",
    path: "/v1beta",
    defaultModel: "gemini-3.8-flash",
    formerDefaults: ["gemini-3.5-flash"],
    modelNames: /^gemini-/,
  },
};
