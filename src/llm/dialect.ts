import type { HttpFailure } from "./http-fault.ts";

type Body = Record<string, unknown>;

/** What to send in place of each parameter that may be refused. The limit on output holds the cap, so it is never dropped. */
const STAND_INS: Record<string, string | undefined> = {
  max_tokens: "max_completion_tokens",
  max_completion_tokens: "max_tokens",
  temperature: undefined,
};
const REFUSAL =
  /unsupported|not support|unrecogni[sz]ed|unknown (?:param|field)|not (?:permitted|allowed)|only .{0,20}(?:default|allowed)|deprecated/i;

/** The parameters that one server refuses. A deployment's name does not say which model it is, so they are learnt. */
export class Dialect {
  constructor(private readonly refused: ReadonlySet<string> = new Set()) {}

  reword(body: Body): Body {
    const entries = Object.entries(body).flatMap(([name, value]) => {
      const used = this.refused.has(name) ? STAND_INS[name] : name;
      return used === undefined || value === undefined ? [] : [[used, value]];
    });
    return Object.fromEntries(entries);
  }

  /** The parameter that the server refused when `body` was sent in this dialect, if there is another way to ask. */
  refusedIn(body: Body, { status, body: answer }: HttpFailure): string | undefined {
    if ((status !== 400 && status !== 422) || !REFUSAL.test(answer)) return undefined;
    const sent = this.reword(body);
    return Object.keys(STAND_INS).find(
      (name) => name in sent && name in body && !this.refused.has(name) && answer.includes(name),
    );
  }

  without(parameter: string): Dialect {
    return new Dialect(new Set([...this.refused, parameter]));
  }
}
