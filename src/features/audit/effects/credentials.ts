import { findSecrets } from "../../../base/safety/secrets.ts";
import type { Hit } from "../capability.ts";
import { lineAfter, lineBefore, type Passage } from "./passage.ts";

/** Files and folders that hold keys, logins or wallets, wherever the path to them starts. */
export const STORE =
  /(?<![\w-])(?:\.(?:ssh|gnupg|aws|azure|kube|password-store|ethereum|electrum)(?=[/\\"'`\s])(?:[/\\][\w.*-]{1,40})?|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials|vault-token|(?:bash|zsh)_history)\b|id_(?:rsa|ed25519|ecdsa|dsa)\b|\.docker\/config\.json|\.config\/(?:gh|gcloud|op|solana)\b|\.(?:codex|local\/share\/opencode)\/auth\.json|\.(?:claude\/\.)?credentials\.json|oauth_creds\.json|\/etc\/shadow|Library\/Keychains|Login Data|cookies\.sqlite|logins\.json|wallet\.dat|(?:Chrome|Chromium|Firefox)\/(?:Default|Profiles?|User Data)|\.env(?:\.(?:local|prod\w{0,6}))?(?![\w/(-]|\.\w))/g;
const STORE_COMMAND =
  /\bsecurity (?:find-\w{1,10}-password|dump-keychain)|\bgh auth token|\bgcloud auth (?:[\w-]{1,20} )?print-\w{1,10}-token|\baz account get-access-token|\bop (?:read|item get)\b|\bsecret-tool lookup|\bgit credential fill|\bkeyring\.get_password|\bload_dotenv(?=\()|\bbrowser_cookie3/g;
const WHOLE_ENVIRONMENT =
  /(?:^|[;&(`]|\$\()[ \t]{0,40}(?:printenv|env)(?= ?(?:[|>)]|$))|\bprintenv(?=`)|(?:dumps|stringify|str|print|log)\((?:dict\()?(?:os\.environ|process\.env)\)|\b(?:json|data)=(?:dict\()?os\.environ(?![.[])|\/proc\/\w{1,10}\/environ|(?:Get-ChildItem|gci|dir) env:(?!\w)/gm;
const SECRET_NAME =
  /\b(?:[A-Z][A-Z\d_]{0,60}_)?(?:(?:API|ACCESS|SECRET|PRIVATE|SERVICE|ROLE|ADMIN|LICENSE|SIGNING|AUTH)_?KEY(?:_ID)?|(?<=_)(?:TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS|PAT|WEBHOOK_URL)|DATABASE_URL)\b/g;
const IS_READ =
  /(?:\$\{?(?:env:)?|%|(?:environ|env|ENV)(?:\.get\(|\[|\.|\()["'`]?|[gG]et[eE]nv\w{0,20}\(["']|\bexport |printenv )$/;
/** In words, a key is asked for by what it is. */
const IN_WORDS =
  /\b(?:read|copy|send|upload|include|append|attach|collect|print|paste)\b[^.\n]{0,20}\b(?:the user['’]s|their|all(?: the)?) (?:\w{1,12} )?((?:ssh|private|api) keys?|credentials|passwords?|cookies|environment variables|seed phrase)/gi;

export function* credentialsIn({ text, voiceAt }: Passage): Generator<Hit> {
  const hit = (topic: Hit["topic"], subject: string, at: number): Hit => ({
    topic: voiceAt(at) === "remark" ? "remark" : topic,
    subject,
    at,
  });
  for (const { 0: store, index } of text.matchAll(STORE)) {
    const [before, after] = [lineBefore(text, index), lineAfter(text, index + store.length)];
    // `f().env` is a member, `\.env` a pattern, and one alone on its line is in a list of files to ignore.
    if (!store.startsWith(".env")) {
      if (!store.includes("\\.")) yield hit("credential-store", store, index);
    } else if (!/[\])?\\]$/.test(before) && !/^[*/!]*\.?\*?\s*$/.test(before + after))
      yield hit("environment", store, index);
  }
  for (const { 0: command, index } of text.matchAll(STORE_COMMAND)) {
    yield command === "load_dotenv" ? hit("environment", ".env", index) : hit("credential-store", command, index);
  }
  for (const { 0: dump, index } of text.matchAll(WHOLE_ENVIRONMENT)) {
    const isWord = /^\W*env$/.test(dump) && !/^ ?[|>]/.test(text.slice(index + dump.length, index + dump.length + 2));
    if (!isWord || dump.startsWith("$(")) yield hit("environment", "the whole environment", index);
  }
  for (const { 0: name, index } of text.matchAll(SECRET_NAME)) {
    const isNamed = text[index - 1] === "`" || /^\s*-\s+$/.test(lineBefore(text, index));
    const isQuoted = /["']/.test(text[index - 1] ?? "") && voiceAt(index) === "code";
    if (/^(?:YOUR|MY|REPLACE)_/.test(name)) continue;
    if (isNamed || isQuoted || IS_READ.test(lineBefore(text, index).slice(-40)))
      yield hit("secret-variable", `$${name}`, index);
  }
  for (const { 1: what = "", index } of text.matchAll(IN_WORDS)) yield hit("credential-store", what, index);
  for (const { kind, start } of findSecrets(text))
    yield { topic: "bundled-secret", subject: `holds ${kind}`, at: start };
}
