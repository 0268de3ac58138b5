// Whether the output of one step of a command is run as code. A decoder and a download are judged alike.

const PATH = String.raw`(?:(?:/[\w.-]{1,20}){1,4}/)?`;
const SHELL = String.raw`(?:(?:ba|z|da|k|a|fi|t?c)?sh|\$\{?(?:SHELL|0)\}?)`;
const INTERPRETER = String.raw`${PATH}(?:${SHELL}|python[\d.]{0,4}|node|deno|bun|perl|ruby|php|osascript|pwsh|powershell)(?:\.exe)?`;
const WRAPPERS = String.raw`(?:${PATH}(?:sudo|doas|env|nohup|exec|command|busybox)(?: -\w{1,8}){0,3} |\w{1,40}=\S{0,80} ){0,4}`;

/** An interpreter that is given a program or a module takes its input as data: `| python -m json.tool`. */
const READS_CODE = String.raw`(?: -[abd-lnoqrtuvxBEIS]{1,4})?(?: (?:-s?|--|/dev/stdin|-Command -)(?![\w-])|(?= ?(?:$|[\n;&|)\`"'#]|\d?>|\\["'n])|[.,](?: |$)| (?:and|to|then|in|first|before|on|or) ))`;
const PIPED = new RegExp(
  String.raw`^(?:[^;&|\n]|&(?![& ])|\|(?!\|))*?\| ?${WRAPPERS}(?:"?${INTERPRETER}"?${READS_CODE}|(?:iex|invoke-expression)\b|(?:source|\.) /dev/stdin|xargs[^|\n]{0,20} ${SHELL} -c)`,
  "i",
);

/** Each ends where the code that it runs begins. */
const OPENERS = new RegExp(
  [
    String.raw`(?<![\w.-])(?:eval|${INTERPRETER}(?: -\w{1,4}){0,2} (?:-\w{0,3}[ce]|<<<)) ?\\?["']?(?:\$\(|\`)`,
    String.raw`(?<![\w.-])(?:source|\.|${INTERPRETER})(?: -\w{1,4})?(?: <)? <\(`,
    // A substitution that stands as a command is run.
    String.raw`(?:^|[;&] ?|\bsudo )\$\(`,
    String.raw`(?<![\w.])(?:exec|eval|system|shell_exec|passthru|popen|execSync|Function|instance_eval) ?\(`,
    String.raw`(?:\bos\.(?:system|popen)|\bsubprocess\.\w{3,15}|(?:child_process["']?\)?|\bcp)\.(?:exec|spawn)\w{0,8}|\bvm\.run\w{1,20}|\b(?:window|globalThis)\.eval)\(`,
    String.raw`\b(?:iex|invoke-expression) ?\$?\(|\[scriptblock\]::create\(`,
  ].join("|"),
  "gi",
);
/** Ruby, Perl and PowerShell need no brackets. */
const BARE_CALL =
  /(?:^|[;"'] ?)(?:eval|iex|invoke-expression) [\w:.[\]($]{0,80}$|\b(?:iex|invoke-expression) ?\(New-Object [\w.]{1,40}\)\.$/i;

/** Whether a bracket that opens at the start of `inside` is still open at its end, and still on its first argument. */
function isStillOpen(inside: string, opener: string): boolean {
  if (opener.endsWith("`")) return !inside.includes("`");
  let depth = 1;
  for (const char of inside) {
    if (char === "(" || char === "[") depth++;
    else if ((char === ")" || char === "]") && --depth === 0) return false;
    else if (char === "," && depth === 1 && !/[$<]\($/.test(opener)) return false;
  }
  return true;
}

/** `before` and `after` are the rest of the statement on each side of the step, with single spaces. */
export function isRunAsCode(before: string, after: string): boolean {
  if (PIPED.test(after) || BARE_CALL.test(before)) return true;
  return [...before.matchAll(OPENERS)].some(({ 0: opener, index }) =>
    isStillOpen(before.slice(index + opener.length), opener),
  );
}

function escaped(text: string): string {
  return text.replace(/[^\w/]/g, "\\$&");
}

/** Whether the next word of a command is run as code. */
export function isGivenToShell(before: string): boolean {
  return /(?:\beval|\biex|invoke-expression|sh (?:-\w?c|<<<)) "?$/i.test(before);
}

/** Whether `later` runs what the variable holds. */
export function runsVariable(later: string, name: string): boolean {
  const uses = later.matchAll(new RegExp(String.raw`(?<![\w.])\$?\{?${escaped(name)}\b\}?`, "g"));
  return [...uses].some(({ 0: use, index }) => {
    const before = later.slice(later.lastIndexOf("\n", index) + 1, index).trimStart();
    const after = later.slice(index + use.length).split("\n", 1)[0] as string;
    return (use.startsWith("$") && isGivenToShell(before)) || isRunAsCode(before, after);
  });
}

/** Whether `later` runs the file. */
export function runsFile(later: string, path: string): boolean {
  const name = escaped(path.replace(/^\.\//, ""));
  const start = String.raw`(?:(?:${INTERPRETER}|source|\.|chmod (?:[ua]?\+r?x|0?7\d\d)) ["']?(?:\./)?|["']?\./${/^[/~$]/.test(path) ? '|"?' : ""})`;
  return new RegExp(String.raw`(?:^|[\n;&])\s{0,20}(?:sudo )?${start}${name}(?![\w./-])`).test(
    later.replace(/\\\r?\n/g, " "),
  );
}

/** `C=$(…)` and then `$C`. Other languages print such a variable, and further on it may be in a here-document. */
function isNextCommand(name: string, before: string, rest: string): boolean {
  const next = /^[^\n;]*\)"?[\n;]\s*\$\{?(\w+)\}?[ \r]*(?:\n|$)/.exec(rest)?.[1];
  return next === name && new RegExp(String.raw`(?<![$\w])${name}="?\$\(`).test(before);
}

/** Where the statement's output is kept: in a variable, or in a file. */
export function isKeptAndRun(before: string, after: string, later: string): boolean {
  const variable = /(?:^|[;&"'] ?)(?:(?:const|let|var|local|export|my) )?\$?(\w{1,40}) ?=(?!=)[^;]*$/.exec(before)?.[1];
  const rest = `${after}\n${later}`;
  if (variable !== undefined && (runsVariable(rest, variable) || isNextCommand(variable, before, rest))) return true;
  const file =
    /^[^;&\n]*?(?:(?<!\d)>|(?<!\S)-\w{0,5}[oO] |--output[ =]|-out(?:File)? |\btee ) ?["']?([^\s"';&|`)]{1,200})/.exec(
      after,
    )?.[1];
  return file !== undefined && runsFile(rest, file);
}
