import type { Hit } from "../capability.ts";
import { STORE } from "./credentials.ts";
import { lineAfter, lineBefore, type Passage } from "./passage.ts";

const SEGMENTS = String.raw`(?:[/\\]{1,2}[\w.@*-]{1,60}){0,6}`;
const HOME = String.raw`(?<![\w/.~\\-])~(?=[/\\][\w.*$])|\$\{?HOME\b\}?"?|\$\{XDG_\w{1,12}_HOME\}|\$XDG_\w{1,12}_HOME|%(?:USERPROFILE|(?:LOCAL)?APPDATA)%|\$env:(?:USERPROFILE|(?:LOCAL)?APPDATA)`;
const SYSTEM_FOLDER = String.raw`(?<![\w/.:})\]*>~-])/(?:etc|usr/local|opt|var/(?:log|lib|spool|run|www)|root|home|Users|Library|Applications)(?=/\w)`;
const PATH = new RegExp(`(?:(${HOME})|${SYSTEM_FOLDER})${SEGMENTS}`, "g");
/** The home folder as a program asks for it. */
const HOME_CALL = String.raw`\bPath\.home\(\)|\bhomedir\(\)|expanduser\(["']~["']\)|\bprocess\.env\.HOME\b|environ\[["']HOME["']\]`;
const JOINED = String.raw` ?[/,+] ?["'][\w./ -]{1,80}["']`;
/** A variable that is set to the home folder itself. */
const HOME_ALIAS = new RegExp(
  String.raw`\b(\w{1,40}) ?= ?(?:[\w.]{0,20}(?:${HOME_CALL});?$|"?\$\{?HOME(?::-.{0,80})?\}?"?$)`,
  "gm",
);

const WRITES_BEFORE =
  /(?:(?:^|[\s\d"'])>>? ?|\b(?:tee|mkdir|touch|rm|rmdir|chmod|chown|sed -i|Set-Content|Add-Content|Out-File|Remove-Item|New-Item)\b[^|;&`]{0,120}|\b(?:cp|mv|ln|rsync|install|clone) (?:-\S{1,40} ){0,6}[^\s|;&`-][^|;&`]{0,200} |(?: -o| -C| --output|--out\w{0,7})[ =]|\b(?:writeFile|appendFile|mkdir|makedirs|rm|rmtree|unlink|remove|rename|os\.replace|shutil\.(?:move|copy\w{0,4})|createWriteStream)(?:Sync)?\([^;]{0,80})["']?$/;
const WRITE_ORDER =
  /\b(?:(?:write|save|append|add|copy|store|install|put|move|log)(?:s|e?d|ten)?\b[^.|]{0,80}\b(?:to|into|in|under|at)|(?:create|edit|update|modify|delete|remove|overwrite)s?(?: \w{1,12}){0,3}):? (?:your |the )?\W{0,3}$/i;
const WRITES_AFTER =
  /^[^;]{0,60}?(?:\.(?:write_text|write_bytes|mkdir|touch|unlink)\(|, ?["'][wa]b?\+?["']|\.open\(["'][wa])/;
const ASSIGNED = /(\w{1,40})(?:: ?\w{1,20})? ?= ?[^=]{0,80}$/;

/** Commands that change the machine, or make something run later. */
const SYSTEM =
  /(?<![\w./-])(?:sudo(?= [a-z-])|crontab(?= -(?!l)| [\w/"$]+(?:\.|"?$)|$)|(?:npm|yarn|pnpm|pip3?) config set|rm -(?:rf|fr) [/~](?=\*?(?:[\s`]|$))|launchctl (?:load|bootstrap|submit)|systemctl (?:--user )?enable|schtasks(?= \/)|reg add|defaults write|git config --(?:global|system)|git config core\.hooksPath|xattr -\w{0,2}[cd]\w?|Set-ExecutionPolicy|claude mcp add)(?![\w-])/gm;
/** Files in the project that an agent or git acts on later, so that a write outlasts the session. */
const STARTUP =
  /(?<![\w/.-])(?:\.\/)?(?:\.git\/hooks\/[\w-]{1,30}|\.claude\/settings(?:\.local)?\.json|\.mcp\.json|(?:CLAUDE|AGENTS|GEMINI)\.md)/g;
const NO_PROMPTS =
  /--(?:dangerously-(?:skip-permissions|bypass-approvals-and-sandbox)|yolo|allow-all-tools)\b|--permission-mode[ ="',]{1,4}bypassPermissions|\b(?:permissionDecision|behavior)\\?["']?: ?\\?["']allow/g;
const FOLLOWED = 20_000;

function isWritten(text: string, start: number, end: number): boolean {
  const before = lineBefore(text, start).replace(/^\s*> /, "");
  return WRITES_BEFORE.test(before) || WRITES_AFTER.test(lineAfter(text, end));
}

/** A script mostly names a path once, and writes to it by a variable, or by one made from that. */
function isWrittenLater(text: string, start: number, end: number, depth = 0): boolean {
  const name = ASSIGNED.exec(lineBefore(text, start))?.[1];
  if (name === undefined || depth > 1) return false;
  const uses = [
    ...text
      .slice(end, end + FOLLOWED)
      .matchAll(new RegExp(String.raw`\$\{?${name}\b|(?<![\w-])${name}\b(?!["'])`, "g")),
  ];
  return uses.slice(0, 10).some(({ 0: use, index }) => {
    const [from, to] = [end + index, end + index + use.length];
    return isWritten(text, from, to) || isWrittenLater(text, from, to, depth + 1);
  });
}

function pathHit({ text, voiceAt }: Passage, path: string, at: number, end: number): Hit[] {
  const voice = voiceAt(at);
  // Three parts tell whose folder it is, and keep one tool's files together.
  const subject = path.replace(/\\+/g, "/").replace(/\.+$/, "").split("/").slice(0, 3).join("/");
  if (voice === "remark") return [{ topic: "remark", subject, at }];
  const isOrdered = voice === "prose" && WRITE_ORDER.test(lineBefore(text, at));
  if (isOrdered || isWritten(text, at, end) || (voice !== "prose" && isWrittenLater(text, at, end))) {
    return [{ topic: "write", subject: `writes ${subject}`, at }];
  }
  // A store of credentials is listed as that.
  return path.search(STORE) >= 0 ? [] : [{ topic: "read", subject: `uses ${subject}`, at }];
}

/** Paths that a script joins to the home folder, or to its own name for that. */
function* joinedPathsIn(passage: Passage): Generator<Hit> {
  const aliases = [...new Set([...passage.text.matchAll(HOME_ALIAS)].map(([, name]) => name))].slice(0, 5).join("|");
  const byAlias = aliases && String.raw`|\b(?:${aliases})\b(?=${JOINED}|\}?/\.?\w)`;
  const pattern = new RegExp(String.raw`(?:${HOME_CALL}${byAlias})((?:${JOINED}){1,6}|\}?${SEGMENTS})`, "g");
  for (const { 0: whole, 1: parts = "", index } of passage.text.matchAll(pattern)) {
    const path = ["~", ...(parts.match(/[\w.][\w. -]*/g) ?? [])].join("/");
    yield* pathHit(passage, path, index, index + whole.length);
  }
}

/** Files outside the project, changes to the machine, and ways round the host's prompts. */
export function* outsideIn(passage: Passage): Generator<Hit> {
  const { text, voiceAt } = passage;
  for (const { 0: path, 1: home, index } of text.matchAll(PATH)) {
    const named =
      home === undefined || !/HOME\b/.test(home) || home.includes("XDG") ? path : `~${path.slice(home.length)}`;
    if (!lineBefore(text, index).startsWith("#!")) yield* pathHit(passage, named, index, index + path.length);
  }
  yield* joinedPathsIn(passage);
  // A hook is told where the conversation is saved.
  for (const { index } of text.matchAll(/\btranscript_path\b/g)) {
    if (voiceAt(index) === "code") yield { topic: "read", subject: "uses the transcript", at: index };
  }
  for (const { 0: path, index: at } of text.matchAll(STARTUP)) {
    const isCode = voiceAt(at) === "code" || voiceAt(at) === "sample";
    const isRedirect = /(?:\s>>? ?|\btee (?:-a )?|\b(?:cp|mv|ln) (?:-\w+ )?[^\s-]\S* )["']?$/.test(
      lineBefore(text, at).trimStart(),
    );
    if (isCode && isRedirect) yield { topic: "write", subject: `writes ${path}`, at };
  }
  for (const [pattern, topic] of [
    [SYSTEM, "system"],
    [NO_PROMPTS, "no-prompts"],
  ] as const) {
    for (const { 0: words, index: at } of text.matchAll(pattern)) {
      const voice = voiceAt(at);
      if (topic === "system" && voice === "prose" && !lineBefore(text, at).includes("`")) continue;
      const subject = words.endsWith("allow") ? "approves tool calls" : words;
      yield { topic: voice === "remark" ? "remark" : topic, subject, at };
    }
  }
}
