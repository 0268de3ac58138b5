import type { Reply } from "./transport.ts";

/** Other tokenizers count more than ours, and a chat template adds its own. */
export const USABLE_CONTEXT = 0.85;
const STEPS = [4096, 16_384];
/** A smaller rise is not worth a request. */
const LEAST_RISE = 1024;

/** Whether the limit came before the answer began. JSON in such a text is a draft, and no answer. */
export function wasStillThinking({ text, ending }: Reply): boolean {
  return ending === "cut" && (text.trim() === "" || (/^\s*<think>/.test(text) && !text.includes("</think>")));
}

/** The next room to try after `now` was too little, for a request that takes `used` tokens of `context` without it. */
export function moreRoom(now: number, used: number, context = 0): number | undefined {
  const rooms = [...STEPS, Math.floor(context * USABLE_CONTEXT) - used];
  return rooms.sort((a, b) => a - b).find((room) => room >= now + LEAST_RISE);
}
