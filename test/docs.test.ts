import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { tempTree } from "./support/cli.ts";

const ROOT = path.resolve(import.meta.dirname, "..");
const pagesIn = (folder) =>
  fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => path.join(ROOT, folder, file));
const README = path.join(ROOT, "README.md");
const PAGES = [README, ...pagesIn("docs"), ...pagesIn("rules")];

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const parser = unified().use(remarkParse).use(remarkGfm);
const nodes = new Map(PAGES.map((page) => [page, nodesOf(parser.parse(fs.readFileSync(page, "utf8")))]));

const anchorOf = (heading) =>
  nodesOf(heading)
    .map(({ value = "" }) => value)
    .join("")
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

const linksOf = (page) =>
  nodes
    .get(page)
    .filter(({ type, url }) => (type === "link" || type === "image") && !/^\w+:/.test(url))
    .map(({ url }) => {
      const [file, anchor] = url.split("#");
      return { url, anchor, file: file ? path.resolve(path.dirname(page), file) : page };
    });

test("every link of the manual leads somewhere", () => {
  const leads = ({ file, anchor }) =>
    anchor ? nodes.get(file)?.some((one) => one.type === "heading" && anchorOf(one) === anchor) : fs.existsSync(file);
  const broken = PAGES.flatMap((page) =>
    linksOf(page).flatMap((link) => (leads(link) ? [] : `${path.relative(ROOT, page)}: ${link.url}`)),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const listed = new Set(linksOf(README).map(({ file }) => file));
  expect(pagesIn("docs").filter((page) => !listed.has(page))).toEqual([]);
});

const sessions = nodes
  .get(README)
  .filter(({ lang }) => lang === "console")
  .flatMap(({ value }) => value.split("\n\n"))
  .map((session) => session.split("\n"))
  .map(([command, ...shown]) => [command.replace("$ skill-doctor ", ""), shown]);

test.skipIf(process.platform === "win32").each(sessions)(
  "the README shows what `%s` prints",
  (command, shown) => {
    const cwd = tempTree();
    fs.cpSync(path.join(ROOT, "examples"), path.join(cwd, "examples"), {
      recursive: true,
      filter: (source) => !source.endsWith("-workspace"),
    });
    const { stdout } = spawnSync(`"${process.execPath}" "${ROOT}/bin/skill-doctor.js" ${command}`, {
      ...{ cwd, shell: true, encoding: "utf8" },
      env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined, PWD: cwd },
    });
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(shown));
  },
  120_000,
);
