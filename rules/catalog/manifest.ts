import { keyedFact } from "../../src/base/fact.ts";
import {
  type Diagnostic,
  excerpt,
  field,
  isRecord,
  listOf,
  placeOf,
  plural,
  type Skill,
  skillRule,
  skillSpan,
  threshold,
  z,
} from "../../src/kit.ts";
import { ancestors, basename, child, dirname, isInside, relative } from "../../src/skill/paths.ts";
import { marketplacesIn } from "../../src/skill/plugins/manifests.ts";
import { entriesIn } from "../../src/skill/plugins/marketplace.ts";
import { type Plugin, pluginAt, pluginsAround, skillFoldersOf } from "../../src/skill/plugins/plugin.ts";
import { isSkillFolder } from "../../src/skill/plugins/skills.ts";
import type { Repo } from "../../src/skill/repo.ts";
import { type LeftOut, leftOutOf, skillsWithin } from "./lib/left-out.ts";
import { asListed, type ManifestFault, pluginFaults, sourceFault, syntaxFault } from "./lib/manifest-faults.ts";
import { notOffered } from "./lib/not-offered.ts";

function holdsSkills(plugin: Plugin): boolean {
  const { repo, root } = plugin;
  const dirs = isSkillFolder(repo, root) ? [root] : skillFoldersOf(plugin).flatMap((one) => skillsWithin(repo, one));
  return dirs.some((dir) => isInside(repo.realPath(root) ?? root, repo.realPath(dir) ?? dir));
}

/** What is wrong in the marketplaces at or above `folder`, and in those of their plugins that have no skill to say so. */
const marketplaceFaults = keyedFact((repo: Repo, folder: string): ManifestFault[] => {
  const entries = entriesIn(repo, folder);
  const plugins = new Set(entries.flatMap(({ root }) => (root && repo.stat(root) && pluginAt(repo, root)) || []));
  const [, above] = ancestors(folder);
  return [
    ...(above !== undefined && isInside(repo.root, above) ? marketplaceFaults(repo, above) : []),
    ...marketplacesIn(repo, folder).flatMap(syntaxFault),
    ...entries.flatMap((entry) => sourceFault(repo, entry)),
    ...[...plugins].filter((one) => pluginFaults(one).length > 0 && !holdsSkills(one)).flatMap(pluginFaults),
  ];
});

const CAUSES: Record<LeftOut["why"], string> = {
  unlisted: "only what the manifest's `skills` lists is read from that folder",
  "too-deep": "Claude Code looks only one level into a folder of skills",
  covered: "a SKILL.md one level up makes Claude Code take the whole folder for one skill",
  "beside-manifest": "Claude Code takes no skills from .claude-plugin",
  stray: "Claude Code reads `skills/`, and the manifest lists no other folder",
};

function remedy({ root, manifests }: Plugin, why: LeftOut["why"], path: string): string {
  if (
    why === "too-deep" &&
    manifests[0]?.data.file.path === child(root, "plugin.json") &&
    manifests[0].data.get("skills")
  ) {
    return "Move plugin.json into .claude-plugin, as Claude Code does not read it at the plugin's root.";
  }
  if (why === "covered") return "Move that SKILL.md into a folder of its own, beside the others.";
  if (why === "beside-manifest") return "Move the skills to `skills/` at the plugin's root.";
  return `Add ${path} to \`skills\` in the manifest${why === "too-deep" ? ", or move the skills up a level" : ""}.`;
}

function isInternal(skill: Skill): boolean {
  const metadata = field(skill, "metadata")?.value;
  return isRecord(metadata) && metadata.internal === true;
}

function leftOut(skill: Skill, plugin: Plugin, maxApart: number): Diagnostic | undefined {
  const folder = dirname(skill.dir);
  const left = skill.dir === plugin.root ? undefined : leftOutOf(plugin, folder);
  if (!left?.dirs.includes(skill.dir)) return undefined;
  const { why, dirs, list } = left;
  const pathOf = (dir: string): string => asListed(plugin.root, dir);
  const home = list?.at ?? plugin.manifests[0]?.data.get("name") ?? plugin.entries[0]?.data.get("name");
  if (dirs.length <= maxApart || !home) {
    return {
      at: skillSpan(skill),
      subject: "left out",
      message: `Installing the plugin \`${excerpt(list?.entry?.name ?? plugin.name)}\` leaves this skill out: ${CAUSES[why]}`,
      help: remedy(plugin, why, pathOf(why === "too-deep" ? folder : skill.dir)),
      ...(home && { related: [{ ...placeOf(home.file, home.span), message: "The manifest" }] }),
    };
  }
  const names = listOf(
    dirs.map((dir) => excerpt(basename(dir))),
    "and",
    3,
  );
  return {
    shared: true,
    file: home.file,
    at: home.span,
    subject: `left out of ${relative(plugin.root, folder)}`,
    size: dirs.length,
    message: `${plural(dirs.length, "skill")} in ${pathOf(folder)} are never installed (${names}): ${CAUSES[why]}`,
    help: remedy(plugin, why, pathOf(folder)),
  };
}

export default skillRule({
  summary: "Keep plugin and marketplace manifests true: no dead path, and no skill left out.",
  severity: "warning",
  options: z.strictObject({
    maxApart: threshold(3, "The most left-out skills of one folder that get a finding each. More share one."),
    maxFaults: threshold(50, "The most faults to report for the manifests around one skill."),
  }),

  *check(skill, { maxApart, maxFaults }) {
    const { repo, dir, settings } = skill;
    const { ids, portable } = settings.targets;
    const plugins = pluginsAround(skill);
    const nearest = plugins[0]?.root === dir || dir === repo.root ? dir : dirname(dir);
    const faults = new Set([...plugins.flatMap(pluginFaults), ...marketplaceFaults(repo, nearest)]);
    yield* [...faults].filter(({ host }) => portable || ids.includes(host)).slice(0, maxFaults);
    if (!ids.includes("claude-code")) return;
    const found = (plugins[0] && leftOut(skill, plugins[0], maxApart)) ?? notOffered(skill, plugins[0]);
    if (found && !isInternal(skill)) yield found;
  },
});
