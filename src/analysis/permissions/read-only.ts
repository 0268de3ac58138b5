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

const WRITING_FLAGS = new Map([
  ["find", /^-(?:delete|exec|execdir|ok)$/],
  ["sed", /^(?:-i|--in-place)/],
]);

/** False only for a command that is sure to need a grant. */
export function mayBeReadOnly([program = "", ...args]: readonly string[]): boolean {
  if (PROGRAMS.has(program)) return !args.some((arg) => WRITING_FLAGS.get(program)?.test(arg));
  return (program === "git" && GIT.has(args[0] ?? "")) || USES.get(program)?.test(args.join(" ")) === true;
}
