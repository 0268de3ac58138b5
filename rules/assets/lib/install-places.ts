import { groupBy } from "../../../src/base/text/collections.ts";
import {
  type Diagnostic,
  isMarkdownPath,
  plural,
  type Skill,
  sectionAt,
  skillName,
  type TextFile,
} from "../../../src/kit.ts";
import { basename } from "../../../src/skill/paths.ts";
import { around, introductionOf, lineAbove, paragraphBefore } from "./context.ts";
import { isIllustration } from "./cues.ts";
import { fileGraph, reachedScripts } from "./graph.ts";
import { isOnlyShown } from "./homes.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { related } from "./related.ts";
import { quotePath } from "./respell.ts";
import { isDistributed } from "./surroundings.ts";

/** A host's folder of skills or of plugins, in a home or in a project, and then the name of a skill. */
const PLACE =
  /(?:(?:^|\/)\.(?!\.)(?![\w-]*-plugin\/)[\w-]+(?:\/[\w.@-]+){0,6}?|CODEX_HOME\}?|^\/mnt)\/skills?(?:\/(?:user|public))?\/([^/]+)(?=\/|$)/;
const INSTALLS =
  /\b(?:git clone|ln -\w+|mkdir|rsync|rm -\w+|cp -[rRa]\w*|chmod|install(?:ed|s|ation)?|symlink(?:ed)?)\b|安装/i;
/** The author knows that it may be elsewhere. */
const ALLOWS_OTHERS =
  /\$\{\w+:-?$|\bfor \w+ in |; do\b|\[ -[defx] |\b(?:typically|usually|normally|default(?:s| location)?|fall ?back|otherwise|or wherever)\b/i;
/** A comment that gives the command for one kind of install. */
const ONE_CASE = /^\s*(?:#|\/\/) *(?:if|when|for|from|with)\b.*\binstall/i;
/** A script that knows where it is gives an install place only as a fallback, or in a message. */
const FINDS_ITSELF = /__file__|__dirname|import\.meta|BASH_SOURCE|dirname\b|PSScriptRoot|PLUGIN_ROOT|SKILL_DIR[:}]/;
const HOST = "(?:claude(?: code)?|codex|opencode|openclaw|gemini|copilot|cursor)(?: cli)?";
/** The steps for one host, beside those for others. */
const ONE_HOST = new RegExp(`\\b${HOST}[ -]only\\b|^\\W*(?:(?:on|in|for|under) ${HOST}\\b|${HOST}\\W*$)`, "i");
/** The steps have just had the agent look for the skill, so the place stands for what it found. */
const SEARCHES = /\bfind ["']?[^\s"']{0,80}\bskills?\b/;
const LOOK_BACK = 500;
/** A hook or a server in a host's settings, which is not started from the skill's folder. */
const IN_SETTINGS = /"command": *"[^"]*$/;
const ENTERS = /(?:\bcd +|=)["']?$/;

interface Use {
  readonly file: TextFile;
  readonly at: Mention;
  /** As far as the skill's folder. */
  readonly place: string;
}

function* usesIn(skill: Skill, file: TextFile, mentions: readonly Mention[]): Generator<Use> {
  for (const at of mentions) {
    if (!at.text.includes("skill") || at.text.includes("//")) continue;
    const text = at.text.replace(/\\+/g, "/");
    const match = PLACE.exec(text);
    if (!match || (match[1] !== skill.folder && match[1] !== skillName(skill))) continue;
    const place = text.slice(0, match.index + match[0].length);
    // A path from someone's home folder is reported as that.
    if (/^(?:\/\w)?\/(?:Users|home)\//.test(text)) continue;
    // What is not bundled is state that the skill keeps there, and the bare folder is mostly where to install it.
    const isBare = text.length <= place.length + 1;
    const isReached =
      at.base === "installed" && at.status === "found" && basename(at.target) !== skill.location.entryName;
    if (isBare ? ENTERS.test(around(file, at).before) : isReached) yield { file, at, place };
  }
}

function isFollowed({ file, at }: Use): boolean {
  const { before, after } = around(file, at);
  if (INSTALLS.test(before) || [paragraphBefore(file, at), after].some((words) => ALLOWS_OTHERS.test(words)))
    return false;
  if (SEARCHES.test(file.text.slice(Math.max(0, at.start - LOOK_BACK), at.start))) return false;
  if (ONE_CASE.test(lineAbove(file, at.start, () => true))) return false;
  if (isOnlyShown(file, at) || isIllustration(file, at)) return false;
  if (!isMarkdownPath(file.path)) return true;
  const heading = sectionAt(file, at.start)?.title ?? "";
  return !/\binstall|安装/i.test(heading) && ![heading, introductionOf(file, at)].some((words) => ONE_HOST.test(words));
}

function helpFor({ file, at }: Use): string {
  if (!isMarkdownPath(file.path)) return "Have the script find the file from its own location.";
  return IN_SETTINGS.test(around(file, at).before)
    ? "Say to fill in the folder where the skill is installed. A plugin can ship the setting itself, with `${CLAUDE_PLUGIN_ROOT}`."
    : "Start the path from the skill's folder, as in `scripts/run.sh`. Claude Code also expands `${CLAUDE_SKILL_DIR}` in SKILL.md.";
}

/** One finding, as the cause is one: the skill was written for one place. */
export function* ownInstallPlaces(skill: Skill): Generator<Diagnostic> {
  const scripts = [...reachedScripts(skill)].filter(
    ([, { text }]) => text.includes(`skills/${skill.folder}`) && !FINDS_ITSELF.test(text),
  );
  const all = [
    ...fileGraph(skill).documents.flatMap(({ file, mentions }) => [...usesIn(skill, file, mentions)]),
    ...scripts.flatMap(([path, file]) => [...usesIn(skill, file, mentionsIn(skill, path, file))]),
  ];
  if (all.length === 0 || !isDistributed(skill)) return;
  // A file that is given in several places is being looked for.
  const sought = groupBy(all, ({ file, at }) => `${file.path} ${at.base === "installed" ? at.target : ""}`);
  const single = [...sought.values()].filter(
    (uses) => new Set(uses.map(({ place }) => place.replace(/^\$\{?HOME\}?/, "~"))).size === 1,
  );
  const [first, ...others] = single.flat().filter(isFollowed);
  if (!first) return;
  yield {
    file: first.file,
    at: first.at,
    subject: "install place",
    size: others.length + 1,
    related: related(others),
    message: `The skill reaches its own files through ${quotePath(first.place)}, so it fails when it is installed anywhere else${others.length > 0 ? `; it does so ${plural(others.length, "more time")}` : ""}`,
    help: helpFor(first),
  };
}
