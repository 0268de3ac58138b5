import type { MessageStrategy } from "vscode-languageserver";

/** A request that comes at the wrong time is renamed to this, whose handler answers with the error in its params. */
export const REFUSED = "$/skill-doctor/refused";

const INVALID_REQUEST = -32600;

const REFUSALS = {
  new: { code: -32002, message: "The server has not been initialized." },
  serving: { code: INVALID_REQUEST, message: "The server is already initialized." },
  down: { code: INVALID_REQUEST, message: "The server has been shut down." },
} as const;

export type Refusal = (typeof REFUSALS)[keyof typeof REFUSALS];

/** Only what comes between `initialize` and `shutdown` is served, which the protocol's library does not see to. */
export function lifecycle(): MessageStrategy {
  let state: keyof typeof REFUSALS = "new";
  return {
    handleMessage(message, next) {
      if (!("method" in message) || message.method === "exit") return next(message);
      if (state === (message.method === "initialize" ? "new" : "serving")) {
        state = message.method === "shutdown" ? "down" : "serving";
        return next(message);
      }
      const refused = { ...message, method: REFUSED, params: REFUSALS[state] };
      return "id" in message ? next(refused) : undefined;
    },
  };
}
