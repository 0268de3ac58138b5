import { keyedFact } from "../../src/base/fact.ts";
import { groupBy } from "../../src/base/text/collections.ts";
import {
  type Diagnostic,
  excerpt,
  fact,
  isMarkdownPath,
  placeOf,
  type Skill,
  skillRule,
  type TextFile,
  textFiles,
} from "../../src/kit.ts";
import { child, dirname, relative } from "../../src/skill/paths.ts";
import { agentsOf, commandsOf } from "../../src/skill/plugins/parts.ts";
import { type Plugin, pluginOf } from "../../src/skill/plugins/plugin.ts";
import type { Repo } from "../../src/skill/repo.ts";
import type { RetiredName } from "../../src/skill/skill.ts";
import { type Break, breakOf, type Caller, mayMeanNamesake } from "./lib/hand-offs.ts";
import { namesInRepo } from "./lib/known-names.ts";
import { retiredMentions } from "./lib/retired-names.ts";
import {
  invokedMentions,
  prefixedMentions,
  preloadedMentions,
  type SkillMention,
  statedMentions,
} from "./lib/skill-mentions.ts";

type Broken = Break & { readonly mention: SkillMention };
type Found = Diagnostic & { readonly kind: Break["kind"]; readonly file: TextFile };

const MOST_RELATED = 10;
/** These tell of the past, or are no orders to the model. */
const RECORD = /(?:^|\/)(?:readme|change-?log|history|evals?\/|tests?\/|examples?\/|templates?\/|assets\/|fixtures\/)/i;

function said(broken: Broken): Pick<Diagnostic, "message" | "help" | "severity"> {
  const name = `\`${excerpt(broken.mention.name)}\``;
  if (broken.kind === "manual") {
    return {
      message: `${name} has \`disable-model-invocation\`, so the model is refused when it follows this hand-off`,
      help: "Have the model ask the user to run it, or take the switch off that skill.",
    };
  }
  if (broken.kind === "retired") {
    const { successor } = broken;
    return successor === undefined
      ? {
          message: `This change removes the skill ${name}, which is still named here`,
          help: "Remove the hand-off, or name what takes its place.",
        }
      : {
          message: `This change renames the skill ${name}, and the old name is still used here`,
          help: `Write \`${excerpt(successor)}\`.`,
        };
  }
  if (broken.kind === "unknown") {
    return {
      severity: "info",
      message: `No skill here is named ${name}, so this hand-off works only for someone who has installed it`,
      help: "Say where it comes from, and what to do without it. If it was renamed, correct the name.",
    };
  }
  const guess = broken.meant === undefined ? "" : `Did you mean \`${excerpt(broken.meant)}\`? `;
  return broken.plugin === undefined
    ? {
        message: `No skill, agent or command here is named ${name}, so this hand-off leads nowhere`,
        help: `${guess}Correct the name. If the skill is installed apart, say where it comes from, and what to do without it.`,
      }
    : {
        message: `${name} leads nowhere: the plugin has no skill, agent or command of that name`,
        help: `${guess}Correct the name, or remove the hand-off.`,
      };
}

/** One finding for each name, however often the file uses it. */
function findingsIn(file: TextFile, broken: readonly Broken[]): Found[] {
  const once = [...new Map(broken.map((one) => [one.mention.end, one])).values()];
  const sorted = once.sort((a, b) => a.mention.start - b.mention.start);
  return [...groupBy(sorted, ({ mention }) => mention.name.split(":").at(-1))].map(([subject, group]) => {
    const [first, ...others] = group as [Broken, ...Broken[]];
    const related = others
      .slice(0, MOST_RELATED)
      .map(({ mention }) => ({ ...placeOf(file, mention), message: "Named here too" }));
    const { start, end } = first.mention;
    return {
      kind: first.kind,
      file,
      at: { start, end },
      subject,
      ...said(first),
      ...(related.length > 0 && { related }),
    };
  });
}

/** `together` are the files that are read with this one. */
function brokenIn(
  caller: Caller,
  file: TextFile,
  stated: readonly SkillMention[],
  together: readonly TextFile[],
): Broken[] {
  const prefixed = (caller.plugin?.names ?? []).flatMap((prefix) => prefixedMentions(file, prefix));
  const mentions = new Map([...prefixed, ...stated].map((mention) => [mention.start, mention]));
  return [...mentions.values()].flatMap((mention): Broken | [] => {
    const broken = breakOf(caller, file, mention);
    const isDoubtful = broken?.kind === "absent" && broken.plugin !== undefined && broken.meant === undefined;
    if (isDoubtful && caller.plugin && mayMeanNamesake(caller.plugin, together)) return { kind: "unknown", mention };
    return broken ? { ...broken, mention } : [];
  });
}

function retiredIn(repo: Repo, file: TextFile, retired: readonly RetiredName[]): Broken[] {
  return retired.flatMap((one) =>
    retiredMentions(repo, file, one).map((mention) => ({
      kind: "retired" as const,
      successor: one.successor,
      mention,
    })),
  );
}

/** A plugin's agents and commands hand work on too. */
const inParts = fact((plugin: Plugin): Found[] => {
  const { repo, root } = plugin;
  const caller = { repo, plugin, siblings: child(root, "skills") };
  const agents = new Set(agentsOf(plugin).map(({ path }) => path));
  const paths = new Set([...agents, ...commandsOf(plugin).map(({ path }) => path)]);
  return [...paths]
    .filter((path) => isMarkdownPath(path) && !path.endsWith("/SKILL.md") && !RECORD.test(relative(root, path)))
    .flatMap((path) => {
      const file = repo.open(path);
      const stated = [
        ...invokedMentions(file),
        ...statedMentions(file),
        ...(agents.has(path) ? preloadedMentions(file) : []),
      ];
      return findingsIn(file, brokenIn(caller, file, stated, [file]));
    });
});

const retiredInRepo = keyedFact((repo: Repo, key: string): Found[] =>
  (namesInRepo(repo)?.instructions ?? []).flatMap((path) => {
    const file = repo.open(path);
    return findingsIn(file, retiredIn(repo, file, JSON.parse(key)));
  }),
);

function* inSkill(skill: Skill, plugin: Plugin | undefined, retired: readonly RetiredName[]): Generator<Found> {
  const { repo, dir, entry } = skill;
  const caller = { repo, plugin, dir, siblings: dirname(dir) };
  // Only a prefix or a retired name is evidence enough in a reference, so without them none is opened.
  const files = (plugin || retired.length > 0 ? textFiles(skill) : [entry]).filter(
    (file) => file === entry || (isMarkdownPath(file.path) && !RECORD.test(relative(dir, file.path))),
  );
  for (const file of files) {
    const stated = file === entry ? [...invokedMentions(file), ...statedMentions(file)] : [];
    yield* findingsIn(file, [...brokenIn(caller, file, stated, files), ...retiredIn(repo, file, retired)]);
  }
}

export default skillRule({
  summary: "Hand work only to skills that exist, and that the model may invoke.",
  severity: "warning",

  *check(skill) {
    const { repo, settings } = skill;
    const { targets, retired = [] } = settings;
    const plugin = pluginOf(skill);
    const outside = [
      ...(plugin ? inParts(plugin) : []),
      ...(retired.length > 0 ? retiredInRepo(repo, JSON.stringify(retired)) : []),
    ];
    const shared = new Map(
      outside.map((one) => [`${one.file.path} ${one.subject}`, { ...one, shared: true as const }]),
    );
    for (const found of [...inSkill(skill, plugin, retired), ...shared.values()]) {
      if (found.kind !== "manual" || targets.ids.includes("claude-code")) yield found;
    }
  },
});
