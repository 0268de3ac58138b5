import { type Diagnostic, excerpt, skillRule } from "../../src/kit.ts";
import { type FlattenedLink, flattenedFiles, flattenedSkill } from "../../src/skill/flattened-links.ts";
import { basename } from "../../src/skill/paths.ts";

/** Read by people, so the skill works without them. */
const FOR_PEOPLE = /^(?:readme|licen[cs]e|notice|changelog|contributing|claude|agents|gemini)\b[^/]*$/i;

const CHECK_OUT_AGAIN =
  "Run `git config core.symlinks true`, delete the file and check it out again; Windows allows that in Developer Mode. " +
  "To spare other users the same, commit a real copy in place of the link.";
const REPLACE =
  "Put a real copy in its place, or make the link again with `core.symlinks` on, which on Windows needs Developer Mode.";

function describe({ path, target, isLinkInGit }: FlattenedLink, loss: string): Diagnostic {
  return {
    file: path,
    subject: "link",
    message: `This is a symlink that git wrote as a text file: it holds only \`${excerpt(target, 80)}\`, so ${loss}`,
    help: isLinkInGit ? CHECK_OUT_AGAIN : REPLACE,
    data: { target },
  };
}

export default skillRule({
  summary: "Keep symlinks as links, or use real copies: git may write one as a text file that holds its target.",
  severity: "error",
  runsOnUnreadable: true,

  *check(skill) {
    const own = flattenedSkill(skill);
    if (own?.path === skill.dir) return yield describe(own, "no host finds a skill through it");
    if (own) yield describe(own, "hosts get that path in place of the skill");
    if (skill.entry.problem) return;
    for (const link of flattenedFiles(skill)) {
      const found = describe(link, "what it led to is missing from the skill");
      const name = basename(link.path);
      yield FOR_PEOPLE.test(name) && name !== "agents" ? { ...found, severity: "warning" } : found;
    }
  },
});
