// What the client and the ways of reaching a model say to each other. Plain data, as one of them is a chunk.

export interface ModelRequest {
  readonly system: string;
  readonly prompt: string;
  /** For a server that can hold its model to a JSON Schema. */
  readonly schema: object | undefined;
  readonly maxOutputTokens: number;
  /** Whether to sample, so that asking again can give another answer. */
  readonly vary: boolean;
  readonly signal: AbortSignal;
}

export interface Reply {
  readonly text: string;
  readonly ending: "complete" | "cut" | "refused";
  /** The model that answered, as its server names it. It may not be the one that was asked. */
  readonly model?: string | undefined;
  readonly inputTokens?: number | undefined;
  readonly outputTokens?: number | undefined;
}

export interface Fault {
  /**
   * `transient` may pass, `too-large` needs a smaller request, `no-schema` one without a schema. After `reworded`, the
   * transport leaves out a parameter that was refused. `filtered` is a refusal of this text alone.
   */
  readonly fault: "transient" | "too-large" | "no-schema" | "reworded" | "filtered" | "fatal";
  /** Without a final full stop. It may quote the server, and so a key. */
  readonly message: string;
  readonly retryAfterMs?: number | undefined;
}

export type Transport = (request: ModelRequest) => Promise<Reply | Fault>;
