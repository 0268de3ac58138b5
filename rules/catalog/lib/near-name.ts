import { distance } from "fastest-levenshtein";

const wordsOf = (name: string): string[] => name.toLowerCase().split(/[-_:. ]/);

/** The name that `typed` misspells or reorders. Shared words do not count, or `asana-tools` would be near `amara-tools`. */
export function nearName(typed: string, names: Iterable<string>): string | undefined {
  const words = wordsOf(typed);
  const isNear = (name: string): boolean => {
    const others = wordsOf(name);
    const [ours, theirs] = [words.filter((one) => !others.includes(one)), others.filter((one) => !words.includes(one))];
    const [a, b] = [ours.join(""), theirs.join("")];
    return a === b || (a[0] === b[0] && Math.min(a.length, b.length) > 3 && distance(a, b) <= (a.length > 7 ? 2 : 1));
  };
  return [...names].find(isNear);
}
