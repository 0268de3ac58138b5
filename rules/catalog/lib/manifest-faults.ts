import { hostLabel } from "../../../src/analysis/hosts/profiles.ts";
import { groupBy } from "../../../src/base/text/collections.ts";
import { type Diagnostic, excerpt, fact, plural, type TargetId } from "../../../src/kit.ts";
import type { Datum } from "../../../src/skill/facts/datum.ts";
import { absolute, basename, dirname, isInside, relative } from "../../../src/skill/paths.ts";
import type { Manifest } from "../../../src/skill/plugins/manifests.ts";
import type { MarketplaceEntry } from "../../../src/skill/plugins/marketplace.ts";
import { type DeclaredPath, declaredPaths, type Plugin } from "../../../src/skill/plugins/plugin.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import { isFilledLater, likelyMeant } from "./dead-paths.ts";
import { skillsWithin } from "./left-out.ts";

/** What is wrong in a manifest of `host`. */
export interface ManifestFault extends Diagnostic {
  readonly host: TargetId;
}

/** Paths with one `habit` in one list are a single finding. */
type Said = Pick<Diagnostic, "message" | "help"> & { readonly habit?: string };

const REFUSED = "so Claude Code refuses to install the plugin";
const CONFLICTING = ["skills", "agents", "commands", "hooks", "outputStyles"];

/** A path as a manifest at `root` should give it. */
export function asListed(root: string, path: string): string {
  return `\`./${path === root ? "" : excerpt(relative(root, path), 120)}\``;
}

function faultAt(host: TargetId, at: Datum, subject: string, said: Said): ManifestFault {
  return { host, shared: true, file: at.file, at: at.span, subject, ...said };
}

export function syntaxFault({ host, data, fault }: Manifest): ManifestFault[] {
  if (!fault || data.file.problem !== undefined) return [];
  const message = `This manifest is not valid JSON, so ${hostLabel(host)} installs nothing from it: ${fault.message}`;
  return [
    { host, shared: true, file: data.file, at: fault.at, subject: "syntax", message, help: "Mend the JSON here." },
  ];
}

function absent({ repo, root }: Plugin, { host, key, at, path }: DeclaredPath): Said | undefined {
  const written = `\`${excerpt(at.text, 120)}\``;
  if (/[*?{]/.test(at.text)) {
    if (host !== "claude-code") return undefined;
    const message = `Claude Code takes ${written} literally, finds no such path, and reports a load error`;
    return { message, help: "List each path, or the folder that holds them." };
  }
  // A plugin.json outside any host's folder may be some tool's own, with names for paths.
  if (dirname(at.file.path) === root && !at.text.includes("/")) return undefined;
  // Other hosts are silent about it, and a generator writes the usual folder for plugins without one too.
  if (isFilledLater(repo, path) || (host !== "claude-code" && relative(root, path) === key)) return undefined;
  const meant = likelyMeant(repo, root, path, key === "skills");
  const outcome = host === "claude-code" ? "Claude Code reports a load error" : "nothing is loaded from it";
  return {
    message: `${written} in \`${key}\` does not exist, so ${outcome}`,
    help: `${meant ? `Did you mean ${asListed(root, meant)}? ` : ""}Correct the path, which starts at the plugin's root, or remove it.`,
  };
}

/** Only Claude Code and Codex are known to mind a path's form. */
function misshapen({ repo, root }: Plugin, { host, key, at, path, found }: DeclaredPath): Said | undefined {
  const written = `\`${excerpt(at.text, 120)}\``;
  const isClaude = host === "claude-code";
  if (key === "skills" && found === "file" && (isClaude || host === "codex")) {
    const message = `${written} is a file, and ${hostLabel(host)} takes only folders in \`skills\``;
    return { habit: "file", message, help: `Name its folder, ${asListed(root, dirname(path))}.` };
  }
  if (!isClaude) return undefined;
  if (found === "outside") {
    const message = `${written} leaves the plugin's folder, so Claude Code reports a load error`;
    return { message, help: "Move it into the plugin, or start the plugin's `source` higher up." };
  }
  if (!at.text.startsWith("./") && at.text !== ".") {
    const help = `Write ${asListed(root, path)}.`;
    return { habit: "bare", message: `${written} does not start with \`./\`, ${REFUSED}`, help };
  }
  if (key === "agents" && found === "folder") {
    const help = "List each agent's file. Those in `agents/` are found if you leave the key out.";
    return { message: `${written} is a folder, and \`agents\` takes only \`.md\` files, ${REFUSED}`, help };
  }
  const isBarren = key === "skills" && found === "folder" && skillsWithin(repo, path).length === 0;
  if (!isBarren || repo.list(path).length === 0 || path === root || basename(path) === "skills") return undefined;
  const message = `${written} in \`skills\` holds no SKILL.md, so Claude Code loads nothing from it`;
  return { message, help: "Name a skill's folder, or a folder of skills, or remove the path." };
}

function* shapeFaults({ manifests, entries }: Plugin): Generator<ManifestFault> {
  const own = manifests.find(({ host }) => host === "claude-code");
  const offered = entries.filter(({ marketplace }) => marketplace.host === "claude-code");
  for (const { data } of [...(own ? [own] : []), ...offered]) {
    const item = data.all("skills").find(({ value }) => typeof value !== "string");
    if (!item) continue;
    yield faultAt("claude-code", item, `skills of ${data.get("name")?.text}`, {
      message: `\`skills\` holds something other than paths, ${REFUSED}`,
      help: 'List folders as text, as in `"skills": ["./skills/tide-table"]`. Those in `skills/` need no listing.',
    });
  }
  for (const { data, name } of own ? offered : []) {
    const strict = data.get("strict");
    const key = CONFLICTING.find((one) => data.get(one));
    if (strict?.value !== false || key === undefined) continue;
    yield faultAt("claude-code", strict, `strict ${name}`, {
      message: `With \`strict: false\`, this entry's \`${key}\` conflicts with the plugin's plugin.json, so Claude Code loads none of \`${excerpt(name)}\``,
      help: "Remove `strict`, or delete the plugin's .claude-plugin/plugin.json.",
    });
  }
}

export const pluginFaults = fact((plugin: Plugin): ManifestFault[] => {
  const { repo, root, manifests } = plugin;
  // A submodule that is not checked out.
  if (repo.list(root).length === 0) return [];
  const shapes = [...shapeFaults(plugin)];
  const faulty = declaredPaths(plugin).flatMap((declared) => {
    const { key, at, entry } = declared;
    const said = declared.found === "absent" ? absent(plugin, declared) : misshapen(plugin, declared);
    return said ? { declared, said, subject: `${entry?.name ?? ""} ${said.habit ?? `${key} ${at.text}`}` } : [];
  });
  const groups = groupBy(faulty, ({ declared, subject }) => `${declared.at.file.path} ${subject}`);
  const paths = [...groups.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { message, help } = first.said;
    const more = others.length > 0 ? ` The same goes for ${plural(others.length, "more path")} here.` : "";
    return faultAt(first.declared.host, first.declared.at, first.subject, { message, help: help + more });
  });
  return [...manifests.flatMap(syntaxFault), ...shapes, ...paths];
});

/** Each kind of remote source, and the key that says where it is. */
const REMOTE_KINDS = new Map(Object.entries({ github: "repo", url: "url", "git-subdir": "url", npm: "package" }));

export function sourceFault(repo: Repo, { marketplace, name, source, root }: MarketplaceEntry): ManifestFault[] {
  const { host, folder, data } = marketplace;
  if (!source || root === undefined) return [];
  const written = `\`${excerpt(source.text)}\``;
  const fault = (said: Said): ManifestFault[] => [faultAt(host, source, `${name} source`, said)];
  if (host === "claude-code" && source.text.startsWith("../")) {
    const help = "Start it with `./`, from the folder that holds .claude-plugin.";
    return fault({ message: `The source ${written} leaves the marketplace's folder, ${REFUSED}`, help });
  }
  if (!isInside(repo.root, root)) return [];
  if (host === "claude-code" && source.text.startsWith(".") && root !== absolute(folder, source.text)) {
    const message = `Claude Code puts \`pluginRoot\` only before a bare name, so it cannot find the source ${written}`;
    return fault({ message, help: `Write ${asListed(folder, root)}.` });
  }
  if (repo.stat(root)) {
    const isBare = host === "claude-code" && !source.text.startsWith(".") && !data.get("metadata")?.get("pluginRoot");
    const message = `The source ${written} does not start with \`./\`, ${REFUSED}`;
    return isBare ? fault({ message, help: `Write ${asListed(folder, root)}.` }) : [];
  }
  if (isFilledLater(repo, root)) return [];
  const key = host === "claude-code" ? REMOTE_KINDS.get(source.text) : undefined;
  if (key) {
    return fault({
      message: `The source ${written} is read as a folder, so ${hostLabel(host)} cannot install \`${excerpt(name)}\``,
      help: `A remote source is an object: \`"source": { "source": "${source.text}", "${key}": … }\`.`,
    });
  }
  const meant = likelyMeant(repo, folder, root, false);
  return fault({
    message: `The source ${written} does not exist, so ${hostLabel(host)} cannot install \`${excerpt(name)}\``,
    help: `${meant ? `Did you mean ${asListed(folder, meant)}? ` : ""}Correct the path, or remove the entry.`,
  });
}
