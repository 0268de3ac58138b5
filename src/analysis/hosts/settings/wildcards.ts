/** Whether the whole text fits a pattern in which `*` stands for anything. It never backtracks, as a project may give the pattern. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let end = first.length;
  for (const part of middle) {
    const at = text.indexOf(part, end);
    if (at < 0) return false;
    end = at + part.length;
  }
  return text.slice(end).endsWith(last);
}
