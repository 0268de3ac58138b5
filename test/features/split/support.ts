import { posix } from "node:path";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { planFor, planToFit } from "../../../src/features/split/plan.ts";
import { sectionCalled } from "../../../src/features/split/titles.ts";
import { projectOf, skillMd } from "../../support/skills.ts";

export const rows = (count, word = "Buoy") =>
  Array.from({ length: count }, (_, at) => `- ${word} ${at} is green.\n`).join("");

export const limit = (max) => ({
  "skill-doctor.config.json": JSON.stringify({ rules: { "body/max-lines": { options: { max } } } }),
});

/** Splits a skill in memory. Paths start at its folder, and `files` has all of them afterwards. */
export async function split(before, { titles = [], max = 500 } = {}) {
  const inFolder = Object.entries(before).map(([path, text]) => [`tide-table/${path}`, text]);
  const project = await projectOf({ ...Object.fromEntries(inFolder), ...limit(max) });
  const skill = project.open(project.discover(["."]).locations[0]);
  const chosen = titles.map((title) => sectionCalled(skill.entry, title));
  const { draft, added } = chosen.length > 0 ? planFor(project, skill, chosen) : planToFit(project, skill);
  const written = draft ? [...draft.created, ...draft.changes.map(({ after }) => after)] : [];
  const files = {
    ...before,
    ...Object.fromEntries(written.map(({ path, text }) => [posix.relative(skill.dir, path), text])),
  };
  return { files, added, moved: draft?.moves.map(({ section }) => section.title) ?? [] };
}

export const splitBody = (body, options = {}, others = {}) =>
  split({ "SKILL.md": skillMd({ body }), ...others }, options);

// What follows reads Markdown without the product's code.

const parser = unified().use(remarkParse).use(remarkGfm);
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const wordsOf = (node) =>
  nodesOf(node)
    .map(({ value = "" }) => value)
    .join("");

/** For each link's label, where it leads: a file, or the first word below a heading. For each footnote, its words. */
export function destinations(files) {
  const pages = new Map(Object.entries(files).map(([path, text]) => [path, nodesOf(parser.parse(String(text)))]));
  const below = (path, fragment) => {
    const nodes = pages.get(path) ?? [];
    const seen = [];
    const heading = nodes.find((node) => {
      if (node.type !== "heading") return false;
      const slug = wordsOf(node).toLowerCase().replaceAll(" ", "-");
      const repeats = seen.filter((one) => one === slug).length;
      seen.push(slug);
      return (repeats > 0 ? `${slug}-${repeats}` : slug) === decodeURIComponent(fragment);
    });
    return (
      heading && wordsOf(nodes.slice(nodes.indexOf(heading)).find(({ type }) => type === "paragraph")).split(/\s/)[0]
    );
  };
  const found = [...pages].flatMap(([path, nodes]) => {
    const defined = (kind, { identifier }) => nodes.find((one) => one.type === kind && one.identifier === identifier);
    const lead = (url) => {
      const [file, fragment] = url.split("#");
      const target = file ? posix.join(posix.dirname(path), file) : path;
      return url.includes("://") ? url : fragment ? below(target, fragment) : target;
    };
    return nodes.flatMap((node) => {
      if (node.type === "link" || node.type === "image") return `${node.alt ?? wordsOf(node)} ${lead(node.url)}`;
      if (node.type === "linkReference") return `${wordsOf(node)} ${lead(defined("definition", node).url)}`;
      if (node.type === "footnoteReference")
        return `${node.identifier} ${wordsOf(defined("footnoteDefinition", node))}`;
      const [, label, url] = /title="(.*)" href="(.*)"/.exec(node.type === "html" ? node.value : "") ?? [];
      return url ? `${label} ${lead(url)}` : [];
    });
  });
  return [...new Set(found)].filter((one) => !one.startsWith("references/")).sort();
}
