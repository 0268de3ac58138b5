import { isTestMaterial } from "./file-kinds.ts";

const SAMPLE = /(?:^|[/_.-])(?:assets|templates?|examples?|samples?|boilerplates?|scaffolds?|starters?)(?:[/_.-]|$)/i;

/** Material to copy or imitate. Its paths and its slots belong to the place where it ends up. */
export function isSample(path: string): boolean {
  return SAMPLE.test(path) || isTestMaterial(path);
}
