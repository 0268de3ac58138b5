import { groupBy } from "../../src/base/text/collections.ts";
import { type Diagnostic, plural, type Skill, skillRule, type TextFile } from "../../src/kit.ts";
import { deadLinks } from "./lib/dead-links.ts";
import { type Document, fileGraph, reachedScripts } from "./lib/graph.ts";
import { homePaths, isOnlyShown } from "./lib/homes.ts";
import { ownInstallPlaces } from "./lib/install-places.ts";
import { isOwnFile } from "./lib/inventory.ts";
import type { Mention } from "./lib/mentions.ts";
import { existsOutside, leavesSkill, needsSlashes, staysInCompany } from "./lib/portability.ts";
import { related } from "./lib/related.ts";
import { quotePath } from "./lib/respell.ts";
import { mayBeForWindows } from "./lib/windows.ts";
import { caseClashes, forbiddenNames } from "./lib/windows-names.ts";

function* homes(skill: Skill, files: readonly TextFile[]): Generator<Diagnostic> {
  const all = files.flatMap((file) => [...homePaths(skill, file)].map((at) => ({ file, at })));
  for (const [home, places] of groupBy(all, ({ file, at }) => file.text.slice(at.start, at.end))) {
    const used = places.filter(({ file, at }) => !isOnlyShown(file, at));
    if (used.length === 0) continue;
    // A baseline knows the finding by the first file that names the folder.
    const first = used[0]?.file === places[0]?.file ? used[0] : places[0];
    const others = places.filter((one) => one !== first);
    yield {
      ...first,
      related: related(others),
      message: `${quotePath(home)} is one person's home folder, which other machines do not have${others.length > 0 ? `; the skill names it ${plural(others.length, "more time")}` : ""}`,
      help: "Start the path from `~` or from the skill's folder, or have the agent ask where the file is.",
    };
  }
}

/** One finding for each path in a document, however many commands give it. */
function* backslashes(skill: Skill, document: Document): Generator<Diagnostic> {
  const { file } = document;
  const all = document.mentions.filter((one) => needsSlashes(skill, document, one));
  for (const same of groupBy(all, ({ text }) => text).values()) {
    const [mention, ...others] = same as [Mention, ...Mention[]];
    const text = mention.text.replace(/\\+(?![\\_])/g, "/");
    const edits = same.filter((one) => !mayBeForWindows(document, one)).map(({ start, end }) => ({ start, end, text }));
    yield {
      file,
      at: mention,
      related: related(others.map((at) => ({ file, at }))),
      message: `${quotePath(mention.text)} uses backslashes, which separate folders only on Windows`,
      help: `Write ${quotePath(text)}, which works everywhere.`,
      ...(edits.length > 0 && { fix: { title: "Use forward slashes", safe: true, edits } }),
    };
  }
}

/** One finding, as the cause is one: the skill was written to stay where it is. */
function* escapes(skill: Skill, documents: readonly Document[]): Generator<Diagnostic> {
  const all = documents.flatMap((document) =>
    document.mentions.filter((one) => leavesSkill(skill, document, one)).map((at) => ({ file: document.file, at })),
  );
  const first = all.find(({ at }) => !existsOutside(skill, at)) ?? all[0];
  if (!first) return;
  const count = new Set(all.map(({ at }) => at.target)).size;
  const fate = existsOutside(skill, first.at)
    ? "so it breaks when the skill is installed alone"
    : "to a file that is not found there";
  yield {
    ...first,
    ...(all.every(({ at }) => staysInCompany(skill, at)) && { severity: "info" }),
    subject: "outside",
    size: count,
    related: related(all.filter((one) => one !== first)),
    message: `${quotePath(first.at.text)} leads out of the skill's folder, ${fate}${count > 1 ? `; the skill names ${plural(count - 1, "more path")} outside it` : ""}`,
    help: "Copy what the skill needs into its folder. Refer to another skill by its name, and to a document by its URL.",
  };
}

function* symlinks(skill: Skill): Generator<Diagnostic> {
  for (const { path, link } of skill.bundle.files.values()) {
    // A linked SKILL.md is how one skill is mirrored for a second host.
    if (link?.leads !== "outside" || path === skill.location.entryName || !isOwnFile(skill, path)) continue;
    if (deadLinks(skill).has(path)) continue;
    yield {
      file: skill.pathOf(path),
      subject: path,
      message: `${quotePath(path)} is a symlink to ${quotePath(link.target)}, outside the skill, and dangles when the skill is installed alone`,
      help: "Replace the symlink with a copy of what it points to.",
    };
  }
}

export default skillRule({
  summary: "Use paths that still work when the skill is installed alone on another machine.",
  severity: "warning",
  fix: "safe",

  *check(skill) {
    const { documents } = fileGraph(skill);
    yield* forbiddenNames(skill);
    yield* caseClashes(skill);
    yield* ownInstallPlaces(skill);
    yield* symlinks(skill);
    if (!skill.bundle.files.get(skill.location.entryName)?.link) yield* escapes(skill, documents);
    for (const document of documents) yield* backslashes(skill, document);
    yield* homes(skill, [...documents.map(({ file }) => file), ...reachedScripts(skill).values()]);
  },
});
