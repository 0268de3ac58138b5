import { wordSet } from "../../base/text/collections.ts";

// What Claude Code 2.1.358 runs without a grant. It also looks at flags and paths, so these lists err towards yes.

const PROGRAMS = wordSet(
  "[ alias arch base64 basename cal cat cd cmp column comm cut date df diff dirname du echo egrep expand expr false fd " +
    "fdfind fgrep file find fmt fold free getconf grep groups head help hexdump history hostname id ifconfig info ip jq " +
    "locale ls lsof man md5sum netstat nl nproc numfmt od paste pgrep pr printf ps pwd pyright readlink realpath rev rg " +
    "sed seq sha1sum sha256sum sleep sort ss stat strings tac tail test tput tr tree true tsort type uname unexpand uniq " +
    "uptime wc which whoami xargs",
);

const GIT = wordSet(
  "blame branch cat-file describe diff for-each-ref grep log ls-files ls-remote merge-base reflog rev-list rev-parse " +
    "shortlog show status tag",
);

/** Programs of which only some uses are read-only, by their arguments. */
const USES = new Map([
  ["git", /^(?:-|config .*--get|remote(?: -v| --verbose| show .*)?$|stash (?:list|show)|worktree list)/],
  ["docker", /^(?:ps|images|logs|inspect)\b/],
  ["node", /^(?:-v|--version)$/],
  ["python", /^--version$/],
  ["python3", /^--version$/],
]);

/** `git branch` and `git tag` only list until they are given a name, or one of these flags. */
const CHANGES_A_REF = /^(?:branch|tag) (?:\w|(?:-[dDmMf]|--delete|--move)(?: |$))/;

/** The flag with which `find` runs or deletes something. No pattern of a grant covers it. */
export function findAction([program, ...args]: readonly string[]): string | undefined {
  return program === "find" ? args.find((arg) => /^-(?:delete|exec|execdir|ok)$/.test(arg)) : undefined;
}

/** False only for a command that is sure to need a grant. */
export function mayBeReadOnly(words: readonly string[]): boolean {
  const [program = "", ...args] = words;
  if (program === "sed") return !args.some((arg) => /^(?:-i|--in-place)/.test(arg));
  if (PROGRAMS.has(program)) return findAction(words) === undefined;
  if (program === "git" && GIT.has(args[0] ?? ""))
    return args.includes("--list") || !CHANGES_A_REF.test(args.join(" "));
  return USES.get(program)?.test(args.join(" ")) === true;
}
