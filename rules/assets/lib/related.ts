import { type Diagnostic, placeOf, type Span, type TextFile } from "../../../src/kit.ts";

export const MOST_RELATED = 20;

/** The other places of a fault that is reported once. */
export function related(places: readonly { file: TextFile; at: Span }[]): Diagnostic["related"] {
  return places.slice(0, MOST_RELATED).map(({ file, at }) => ({ ...placeOf(file, at), message: "Also here" }));
}
