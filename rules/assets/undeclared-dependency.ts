import { groupBy } from "../../src/base/text/collections.ts";
import { type Diagnostic, excerpt, listOf, placeOf, type Skill, skillRule } from "../../src/kit.ts";
import { DISTRIBUTIONS } from "./lib/scripts/packages/known.ts";
import { type Need, needsOf } from "./lib/scripts/packages/needed.ts";
import { isStartedInPlace } from "./lib/scripts/packages/own-scripts.ts";
import { isProvided } from "./lib/scripts/packages/provided.ts";

/** Each is looked for in every text of the skill. */
const MOST_PACKAGES = 100;

/** The first import of each package that a run needs and nothing names. */
function undeclared(skill: Skill): Need[] {
  const needs = needsOf(skill);
  const byPackage = [...groupBy(needs, ({ runtime, name }) => `${runtime} ${name}`).values()];
  return byPackage.slice(0, MOST_PACKAGES).flatMap((imports) => {
    // One guard covers the imports that follow it in the same file.
    const guarded = new Set(imports.filter(({ at }) => at.isGuarded).map(({ path }) => path));
    const required = imports.filter(({ isOptional, path }) => !isOptional && !guarded.has(path));
    if (!required[0] || isProvided(skill, required[0], needs)) return [];
    return required.find(({ path }) => isStartedInPlace(skill, path)) ?? [];
  });
}

function helpFor(needs: readonly Need[]): string {
  if (needs[0]?.runtime === "node") {
    return `Add a package.json, and say in SKILL.md to run \`npm install\`, or name what to install in \`compatibility\`.`;
  }
  const known = needs.flatMap(({ name }) => DISTRIBUTIONS.get(name)?.[0] ?? []);
  const what = known.length === needs.length ? `\`pip install ${[...new Set(known)].join(" ")}\`` : "what to install";
  const own = known.length === needs.length ? "" : " Bundle any module that is your own.";
  return `Say ${what} in SKILL.md or \`compatibility\`, or declare the script's dependencies inline (PEP 723) and start it with \`uv run\`.${own}`;
}

/** A skill that lacks several has one fault: it has no list of what to install. */
function diagnose(needs: readonly Need[]): Diagnostic {
  const [first, ...others] = needs as [Need, ...Need[]];
  const names = needs.map(({ name }) => name);
  const shown = listOf(
    names.map((name) => `\`${excerpt(name)}\``),
    "and",
    4,
  );
  const isOneScript = others.every(({ path }) => path === first.path);
  const who = isOneScript ? `\`${excerpt(first.path, 100)}\` imports` : "The scripts import";
  return {
    file: first.file,
    at: first.at,
    subject: others.length > 0 ? `${first.runtime} packages` : first.name,
    standsFor: others.length > 0 ? names : undefined,
    size: names.length,
    message: `${who} ${shown}, which nothing in the skill says to install, so a run on a fresh machine fails`,
    help: helpFor(needs),
    related: others.map(({ file, at, name }) => ({ ...placeOf(file, at), message: `Imports \`${excerpt(name)}\`` })),
    data: { imports: names },
  };
}

export default skillRule({
  summary: "A skill must name the packages that its scripts import.",
  severity: "warning",

  check(skill) {
    return [...groupBy(undeclared(skill), ({ runtime }) => runtime).values()].map(diagnose);
  },
});
