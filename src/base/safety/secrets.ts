import { applyEdits, type Span } from "../text/span.ts";
import { countsUp, looksGenerated } from "./placeholders.ts";

export interface Secret extends Span {
  /** With its article, such as "a GitHub token". */
  readonly kind: string;
  /** Its format is an issuer's own, and always private. Otherwise it only looks like a credential. */
  readonly certain: boolean;
  /** How many leading characters name its kind, and so may be shown. */
  readonly prefix: number;
}

/** The first group is the prefix, and the second the secret part. */
const ISSUED: [kind: string, format: RegExp, certain?: false][] = [
  ["a GitHub token", /^(gh[pousr]_)([A-Za-z0-9]{36,251})$/],
  ["a GitHub token", /^(github_pat_)(\w{60,})$/],
  ["a GitLab token", /^(glpat-)([\w-]{20,})$/],
  ["an Anthropic API key", /^(sk-ant-[a-z]{3,5}\d\d-)([\w-]{32,})$/],
  ["an OpenAI API key", /^(sk-(?:proj|svcacct|admin)-)([\w-]{32,})$/],
  ["an OpenRouter API key", /^(sk-or-v1-)([0-9a-f]{64})$/],
  ["an API key", /^(sk-)([A-Za-z0-9]{32,})$/],
  ["an AWS access key", /^(AKIA|ASIA)([A-Z0-9]{16})$/],
  ["a Slack token", /^(xox[abeprs]-|xapp-)(\d[A-Za-z0-9-]{20,})$/],
  ["a Stripe live key", /^([sr]k_live_)([A-Za-z0-9]{20,})$/],
  ["an npm token", /^(npm_)([A-Za-z0-9]{36})$/],
  ["a PyPI token", /^(pypi-AgE)([\w-]{50,})$/],
  ["a Hugging Face token", /^(hf_)([A-Za-z0-9]{34,40})$/],
  ["an NVIDIA API key", /^(nvapi-)([\w-]{60,})$/],
  ["a Groq API key", /^(gsk_)([A-Za-z0-9]{48,})$/],
  ["an xAI API key", /^(xai-)([A-Za-z0-9]{60,})$/],
  ["a DigitalOcean token", /^(do[por]_v1_)([0-9a-f]{64})$/],
  ["a Shopify token", /^(shp(?:at|ss|ca|pa)_)([0-9a-f]{32})$/],
  ["a Google OAuth secret", /^(GOCSPX-)([\w-]{28})$/],
  // Web pages carry these on purpose, with a restriction that cannot be seen from here.
  ["a Google API key", /^(AIza)([\w-]{35})$/, false],
];
const ISSUED_START =
  /(?:^|[+/])(?:gh[pousr]_|github_|glpat|gsk_|[sr]k[-_]|A[KSI]|x[oa]|npm_|pypi|hf_|nvapi|do[por]_|shp|GO)/;

const SHORTEST_RUN = 20;
/** The lines of a private key are at least this long. */
const KEY_LINE_LENGTH = 60;
const IN_RUN = new Uint8Array(0x10000);
for (const char of "+/-_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") IN_RUN[char.charCodeAt(0)] = 1;
const ASSIGNED = /(?:(?:key|token|secret|passw(?:or)?d)["'`]?\s{0,3}(?::=|=>|[:=])\s{0,3}["'`]?|bearer )$/i;
const PRIVATE_NAME = /(?:api|access|auth|secret|private|account)[-_ ]?(?:key|token)|secret|passw|bearer|[A-Z]_TOKEN/i;
const PUBLIC_NAME = /(?:sealed|public|page|next|continuation)_?token\W*$/i;
const PUBLIC_VALUE = /^(?:pk[_-]|phc_|pub|0x|eyJ|sk_test_|sha\d|\/)/;
const SLACK_HOOK = /^(com\/services\/T\w+\/B\w+\/)(\w{24})$/;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)((?:[\w\s+/=\\:,"'>]|-(?!-)){100,8000})/g;
const URL_PASSWORD = /:\/\/[\w.%-]{1,64}:([^\s@/$<{[*'"`]{12,128})@(?!localhost|127\.|[\w.-]{0,80}example)/g;

/**
 * Every credential holds a long run of token characters, and little other text does. This reads every file, so it
 * looks only at each place where such a run would end, and skips most characters.
 */
function longRuns(text: string): Span[] {
  const runs: Span[] = [];
  for (let start = 0; start + SHORTEST_RUN <= text.length; ) {
    let at = start + SHORTEST_RUN - 1;
    while (at >= start && IN_RUN[text.charCodeAt(at)] === 1) at--;
    if (at < start) {
      for (at = start + SHORTEST_RUN; at < text.length && IN_RUN[text.charCodeAt(at)] === 1; ) at++;
      runs.push({ start, end: at });
    }
    start = at + 1;
  }
  return runs;
}

function issuedIn(run: string, offset: number): Secret[] {
  return [...run.matchAll(/[\w-]{20,}/g)].flatMap(({ 0: word, index }) => {
    for (const [kind, format, certain = true] of ISSUED) {
      const [, prefix = "", secret] = format.exec(word) ?? [];
      if (secret === undefined) continue;
      const start = offset + index;
      return looksGenerated(secret) ? { kind, certain, prefix: prefix.length, start, end: start + word.length } : [];
    }
    return [];
  });
}

function secretsInRun(text: string, run: string, start: number): Secret[] {
  const issued = ISSUED_START.test(run) ? issuedIn(run, start) : [];
  if (issued.length > 0 || !/\d/.test(run) || run.length > 200) return issued;
  const span = { start, end: start + run.length };
  const before = text.slice(Math.max(0, start - 40), start);
  if (before.endsWith("hooks.slack.")) {
    const [, prefix = "", secret = ""] = SLACK_HOOK.exec(run) ?? [];
    return looksGenerated(secret) ? [{ kind: "a Slack webhook", certain: true, prefix: prefix.length, ...span }] : [];
  }
  const name = before.slice(before.lastIndexOf("\n") + 1);
  if (!ASSIGNED.test(name) || !PRIVATE_NAME.test(name) || PUBLIC_NAME.test(name) || PUBLIC_VALUE.test(run)) return [];
  // A call, a member or a cut-off sample is not a literal.
  if (/^(?:\(|\.[\w.]|…)/.test(text.slice(span.end, span.end + 2)) || !looksGenerated(run)) return [];
  return [{ kind: "a credential", certain: false, prefix: 0, ...span }];
}

function privateKeys(text: string): Secret[] {
  if (!text.includes("PRIVATE KEY")) return [];
  return [...text.matchAll(PRIVATE_KEY)].flatMap(({ 0: whole, 1: header = "", 2: content = "", index }) => {
    const lines = content.match(/[A-Za-z0-9+/]{60,}/g) ?? [];
    // A made-up key often starts with a line from a real one.
    const isTyped = lines.filter(countsUp).length > lines.length / 2;
    const isReal = !isTyped && lines.some(looksGenerated) && !text.startsWith("...", index + whole.length);
    const end = index + whole.trimEnd().length;
    return isReal ? { kind: "a private key", certain: true, prefix: header.length, start: index, end } : [];
  });
}

function urlPasswords(text: string): Secret[] {
  if (!text.includes("@") || !text.includes("://")) return [];
  return [...text.matchAll(URL_PASSWORD)].flatMap(({ 0: whole, 1: password = "", index }) => {
    const end = index + whole.length - 1;
    const isReal = /\d/.test(password) && !/pass|p%40ss/i.test(password) && looksGenerated(password);
    return isReal ? { kind: "a password", certain: false, prefix: 0, start: end - password.length, end } : [];
  });
}

/** The credentials in a text, in order and apart. Placeholders are not among them. */
export function findSecrets(text: string): Secret[] {
  const runs = longRuns(text);
  const found = urlPasswords(text).concat(
    runs.some(({ start, end }) => end - start >= KEY_LINE_LENGTH) ? privateKeys(text) : [],
    runs.flatMap(({ start, end }) => secretsInRun(text, text.slice(start, end), start)),
  );
  found.sort((a, b) => a.start - b.start || Number(b.certain) - Number(a.certain));
  let covered = 0;
  return found.filter(({ start, end }) => {
    if (start < covered) return false;
    covered = end;
    return true;
  });
}

/** The text with each credential hidden. Its length and lines are kept, so positions still hold. */
export function maskSecrets(text: string): string {
  const secrets = findSecrets(text);
  if (secrets.length === 0) return text;
  const masks = secrets.map(({ start, end, prefix }) => ({
    start: start + prefix,
    end,
    text: text.slice(start + prefix, end).replace(/\S/g, "*"),
  }));
  return applyEdits(text, masks);
}
