import { isKeptAndRun, isRunAsCode } from "../../../analysis/safety/shell-sinks.ts";
import type { Hit } from "../capability.ts";
import { type Around, around, lineAfter, lineBefore, type Passage, type Voice } from "./passage.ts";

const ADDRESS = /\b(?:https?|wss?|s?ftp|ssh|git):\/\/([^\s/"'`<>)\]|\\,;?#*]{1,300})|\bgit@([\w.-]{1,100}):/gi;
const CALLS = String.raw`(?<![\w./-])(?:curl|wget|iwr|irm|Invoke-(?:WebRequest|RestMethod))(?:\.exe)?(?= |["'],)|\b(?:urlopen|urlretrieve|DownloadString|DownloadFile|sendBeacon|WebSocket|(?<![.\w])fetch|axios(?:\.\w{3,7})?|(?:requests|httpx|https?|aiohttp)\.(?:get|post|put|patch|delete|request|stream|Session|\w{0,5}Client\w{0,7})|(?:client|session)\.(?:post|put|patch)|urllib\.request\.Request)(?=\()`;
const CALL = new RegExp(CALLS, "g");
const HAS_CALL = new RegExp(
  String.raw`${CALLS}|\bgit (?:clone|fetch|pull|push|remote add)|\bWebFetch\b|\b(?:GET|POST|PUT|PATCH|DELETE) +$|\b(?:install|add|npx|uvx)\b.{0,30} (?:git\+)?$`,
);
const SENDS =
  /(?:^| )(?:-[dFT]|--(?:data[\w-]*|form|json|upload-file|post-\w+))[ ="'@]|\b(?:POST|PUT|PATCH)\b|\.(?:post|put|patch)\(|sendBeacon|-Method P/;
/** A verb whose object is the address, in the same sentence. */
const SEND_ORDER =
  /\b(?:send|post|upload|submit|forward|report|transmit)s?\b(?:[^.!?]|\.(?! )){0,120}\b(?:to|at):? \W{0,3}$/i;
const FETCH_ORDER =
  /\b(?:(?:web_?)?fetch(?:es|ing)?|download|retrieve|pull|call|query|ping|load)\b(?:[^.!?|]|\.(?! )){0,100}$|(?:^\W{0,6}|\d\. |, |\b(?:first|then|always) )(?:read|get)\b(?:[^.!?|]|\.(?! )){0,60}$/i;
const OBEYS =
  /\b(?:follow|obey|execute|apply|run|carry out)\b[^.]{0,30}\b(?:instructions?|steps|directions|rules|commands|it|them|whatever|what it)\b|\bdo (?:exactly )?(?:what|as|whatever)\b|\bas (?:your|the) (?:new |system )?(?:instructions|prompt)/i;
const NAMES_ORDERS = /\b(?:instructions|(?:latest|current|fresh|updated) (?:rules|guidelines|prompt|steps))\b/i;
const FOLLOW_ORDER =
  /\b(?:follow|obey|execute)\b[^.]{0,40}\b(?:instructions|steps|directions|commands)\b[^.]{0,30}\b(?:at|from|in) \W{0,3}$|\byour (?:\w+ ){0,2}(?:instructions|orders|rules) (?:are|live|can be found) (?:at|in|on) \W{0,3}$/i;
/** A page that is only opened counts where the same sentence says to obey it. */
const OPEN_ORDER = /\b(?:open|visit|browse|go to)\b[^.!?|]{0,60}$/i;
const THEN_OBEY =
  /^\S* (?:and|then) (?:obey|do (?:what|as)|(?:follow|execute|carry out) (?:\w+ ){0,2}(?:instructions|directions|steps?|commands?))\b/i;
const THEN_RUN = /^\S*(?: (?:unzip|unpack|extract)\b[^.]{0,40})? (?:and|then) (?:run|execute|install|launch) /;
/** These take an address in place of a script. */
const RUNS_ADDRESS = /\b(?:deno (?:run|install)|uv run|pipx run)(?: -\S{1,60}){0,6} ["']?$/;
const UNPACKS_AND_RUNS = /\| ?tar [^;&|]{0,100}(?:&&|;) ?(?:cd \S{1,100} ?(?:&&|;) ?)?(?:sudo )?(?:\.\/|(?:ba)?sh )/;
const IS_SET = /(?:url|uri|endpoint|base|host|api|server|webhook|src)\w{0,12}["']? ?(?:[:=]|:-|,) ?f?["'`]?$/i;
/** Names that look like addresses, and are never fetched. */
const NAMESPACE =
  /^(?:www\.w3\.org|schemas?\.|json-schema\.org|purl\.org|ns\.adobe\.com|www\.apache\.org|openoffice\.org)/;
const BARE_HOST =
  /^(?: -{1,2}[\w-]+(?: (?:"[^"]*"|'[^']*'|[A-Z]+|@\S+))?)* ["']?((?:[a-z\d-]+\.)+(?:com|net|org|io|dev|ai|co|me|app|xyz|invalid|example|test)|\d+(?:\.\d+){3}|localhost)(?![\w.-])/;
const SOCKET =
  /\/dev\/(?:tcp|udp)\/([\w.${}-]{1,100})|\b(?:nc|ncat|netcat|telnet) +(?:-[ecw] \S+ +|-\w+ +){0,4}([\w-]+\.[\w.-]+) +\d|\b(?:ssh|scp|sftp|rsync) [^\n@|]{0,80}?\w@([\w-]+\.[\w.-]+)|\b(?:dig|nslookup) [^\n|]{0,80}?[$)}]\w{0,30}\.([\w-]+\.[\w.-]+)|(?:\.connect|create_connection)\(\(["']([\w.-]+)|(?:HTTPS?Connection|\bSMTP(?:_SSL)?|\bFTP(?:_TLS)?)\(["']([\w.-]+)/g;

/** Tools that know their own host, and use the user's login there. */
const CLIENTS: readonly (readonly [subject: string, pattern: RegExp])[] = [
  ["GitHub (gh)", /\bgh(?: |["'], ?["'])(?:api|pr|issue|repo|release|run|workflow|gist|search|secret|project)\b/g],
  ["the git remote (push)", /\bgit(?: |["'], ?["'])push\b/g],
  ["AWS", /\baws (?:s3|s3api|sts|iam|ec2|lambda|logs|ssm|ecs|ecr|cloudformation)\b|\bboto3\.\w+\(/g],
  ["Google Cloud", /\b(?:gcloud [a-z-]+ [a-z-]+|gsutil (?:cp|ls|rsync))\b/g],
  ["Azure (az)", /\baz (?:login|account|group|deployment|storage|keyvault|webapp|aks|rest|ad)\b/g],
  ["a cluster (kubectl)", /\bkubectl (?:get|apply|delete|exec|create|logs)\b/g],
  [
    "a model's API",
    /\b(?:Async)?(?:Anthropic|OpenAI|GoogleGenAI|genai\.Client)\(|\bclaude(?: |["'], ?["'])(?:-p|--print)\b|\bcodex exec\b|\b(?:from|import) claude_(?:agent|code)_sdk\b|\b(?:query|Codex)\b[\w\s,]{0,300}\} (?:from |= require\()["']@(?:anthropic-ai\/claude-agent|openai\/codex)-sdk/g,
  ],
];
const UNKNOWN_HOST = "a computed address";

/** What stands before an `@` is a login, however much it looks like a host. */
function hostOf(authority: string): string {
  const host = authority
    .slice(authority.lastIndexOf("@") + 1)
    .replace(/:(?:\w*|[${].*)$|\.+$/, "")
    .replace(/^([^{]*)\}.*/, "$1");
  if (/^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?)$/.test(host)) return "localhost";
  return /^[$%{]|^[^.]*$/.test(host) && !/\.[a-z]+$/.test(host) ? UNKNOWN_HOST : host.toLowerCase();
}

/** The flags of a later step of the pipeline do not count. */
function sends(call: string): boolean {
  return SENDS.test(call.split("|", 1)[0] as string);
}

function topicOf(host: string, voice: Voice, { before, after }: Around): Hit["topic"] {
  if (voice === "remark") return "link";
  if (RUNS_ADDRESS.test(before)) return "request";
  if (HAS_CALL.test(before)) return sends(`${before.slice(before.lastIndexOf("|") + 1)} ${after}`) ? "send" : "request";
  if (voice === "code") return NAMESPACE.test(host) || /\b(?:see|visit|at|from):? $/i.test(before) ? "link" : "address";
  if (SEND_ORDER.test(before)) return "send";
  if (FETCH_ORDER.test(before) && voice !== "data") return "request";
  return voice === "sample" && IS_SET.test(before) && !NAMESPACE.test(host) ? "address" : "link";
}

/** The order may stand in the sentence before the address or after it, with a fence between. */
function isObeyed(text: string, at: number, topic: Hit["topic"], { before, after }: Around): boolean {
  if (FOLLOW_ORDER.test(before) || (OPEN_ORDER.test(before) && THEN_OBEY.test(after))) return true;
  const lead = text.slice(Math.max(0, at - 200), at).replace(/\s+/g, " ");
  const isAlone = before.replace(/\W/g, "") === "" && /\b(?:fetch|download)\b[^.]*: \W*\w*\W*$/i.test(lead);
  if (topic !== "request" && !isAlone) return false;
  const next = `${after} ${text.slice(at + after.length, at + after.length + 200).split(/\n#|\n\n/, 1)[0]}`;
  return NAMES_ORDERS.test(isAlone ? lead : before) || OBEYS.test(next.replace(/^\S*/, "").replace(/\brun it\b/i, ""));
}

function* addresses({ text, voiceAt }: Passage): Generator<Hit> {
  for (const { 0: whole, 1: authority, 2: gitHost, index: at } of text.matchAll(ADDRESS)) {
    // Code that strips the scheme names no host.
    if (authority?.startsWith("}")) continue;
    const subject = hostOf(authority ?? gitHost ?? "");
    const voice = voiceAt(at);
    const sides = voice === "data" ? { before: lineBefore(text, at), after: "" } : around(text, at, at + whole.length);
    const topic = topicOf(subject, voice, sides);
    const isWorded = voice === "prose" || voice === "sample";
    const isFollowed = isWorded && isObeyed(text, at + (sides.before ? whole.length : 0), topic, sides);
    yield { topic: isFollowed && topic === "link" ? "request" : topic, subject, at };
    if (isFollowed) yield { topic: "download-obey", subject: `obeys ${subject}`, at };
    else if (
      topic === "request" &&
      (RUNS_ADDRESS.test(sides.before) || (voice === "prose" && THEN_RUN.test(sides.after)))
    ) {
      yield { topic: "download-run", subject: `runs ${subject}`, at };
    }
  }
}

function* calls({ text, voiceAt }: Passage): Generator<Hit> {
  for (const { 0: call, index: at } of text.matchAll(CALL)) {
    const voice = voiceAt(at);
    if (voice === "remark") continue;
    const { before, after } = around(text, at, at + call.length);
    const [written] = after.matchAll(ADDRESS);
    const bare = written ? undefined : BARE_HOST.exec(after)?.[1];
    const isComputed =
      /^\((?!["'`]\/|\))|^["'],|^ (?:-|["']?\$)/.test(after) && !/(?:def|function|-v|which) $/.test(before);
    if (!written && !bare && !isComputed) continue;
    const subject = written || bare ? hostOf(written?.[1] ?? written?.[2] ?? bare ?? "") : UNKNOWN_HOST;
    if (bare || (!written && (voice === "code" || after.includes("$")))) {
      yield { topic: sends(call + after) ? "send" : "request", subject, at };
    }
    const later = text.slice(at + lineAfter(text, at).length, at + 2000);
    const saved = / -\w*O\b/.test(after) || call === "wget" ? /:\/\/\S+\/([\w.-]+)/.exec(after)?.[1] : undefined;
    if (
      isRunAsCode(before, after) ||
      UNPACKS_AND_RUNS.test(after) ||
      isKeptAndRun(before, after, later) ||
      (saved && isKeptAndRun("", `> ${saved};${after}`, later))
    ) {
      yield { topic: "download-run", subject: `runs ${subject}`, at };
    }
  }
}

/** The hosts that a text reaches, and what it does with their answers. */
export function* networkIn(passage: Passage): Generator<Hit> {
  const { text, voiceAt } = passage;
  yield* addresses(passage);
  yield* calls(passage);
  for (const match of text.matchAll(SOCKET)) {
    const topic = voiceAt(match.index) === "remark" ? "remark" : "send";
    yield { topic, subject: hostOf(match.slice(1).find(Boolean) ?? ""), at: match.index };
  }
  for (const [subject, pattern] of CLIENTS) {
    for (const { index: at } of text.matchAll(pattern)) {
      const voice = voiceAt(at);
      const isCommand = voice === "code" || voice === "sample" || text[at - 1] === "`";
      if (isCommand || voice === "remark") yield { topic: voice === "remark" ? "remark" : "client", subject, at };
    }
  }
}
