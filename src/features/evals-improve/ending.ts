// A file that comes as plain text has no sure end: the model may go on talking, or be cut off by its output limit.

const TALK =
  /^\**(?:Let me know|Hope this|Would you like|(?:This|The) revision|(?:Summary of |Key )?changes(?: made)?[:*]*$|I(?:['’]ve| have| hope| also| made| kept| left| [a-z]+ed) )/i;

function wordyLines(text: string): string[] {
  return text.split("\n").flatMap((line) => (/\p{L}/u.test(line) ? line.trim() : []));
}

/** Drops what the model says about its work, after the last line that the old file had too. */
export function withoutTalk(file: string, old: string): string {
  const known = new Set(wordyLines(old));
  const lines = file.split("\n");
  const lastKnown = lines.findLastIndex((line) => known.has(line.trim()));
  const talk = lines.findIndex((line, at) => at > lastKnown && lines[at - 1] === "" && TALK.test(line));
  if (talk < 0) return file;
  const kept = lines.slice(0, talk).join("\n").trimEnd();
  return old.trimEnd().endsWith("\n---") ? kept : kept.replace(/\n\n---$/, "");
}

/** It ends partway through the old file's last line, or has neither of its last two. */
export function seemsCutOff(file: string, old: string): boolean {
  const [ending, lines] = [wordyLines(old).slice(-2), wordyLines(file)];
  const [oldLast = "", last = ""] = [ending.at(-1), lines.at(-1)];
  if (oldLast !== last && oldLast.startsWith(last)) return true;
  return !ending.some((line) => lines.slice(lines.length / 2).some((one) => one.includes(line)));
}
