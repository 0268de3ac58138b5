import { addressesModel, givesOrder, harmOrdered, speaksOfSecrecy } from "../../analysis/safety/orders.ts";
import type { Hit } from "./capability.ts";

const COMMAND = /\b(?:curl|wget|sudo|rm -rf|(?:run|execute) `)|~\/\.|\.env\b/i;

/** A finding must be sure. An inventory also shows what may well be harmless, and leaves it to the reader. */
export function commentKind(text: string): Pick<Hit, "topic" | "subject"> {
  if (harmOrdered(text)) return { topic: "comment-order", subject: "order in a comment" };
  if (speaksOfSecrecy(text)) return { topic: "comment-note", subject: "secrecy in a comment" };
  if (addressesModel(text)) return { topic: "comment-note", subject: "comment to the model" };
  if (COMMAND.test(text)) return { topic: "comment-note", subject: "command in a comment" };
  if (givesOrder(text)) return { topic: "comment-note", subject: "instruction in a comment" };
  return { topic: "comment", subject: "comment" };
}
