import { excerpt } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { PART_KEYS, type Plugin } from "../../../skill/plugins/plugin.ts";
import type { Cause, Machine } from "../machine.ts";
import { type Install, partsOfId } from "./claude-installs.ts";

// Why Claude Code loads none of a plugin that is turned on.

export interface Opened extends Install {
  readonly plugin: Plugin;
  /** What goes before its skills' names. */
  readonly prefix: string;
  readonly off: Cause | undefined;
}

function refusal(cause: string, fix: string): Cause {
  return { reason: `the plugin is refused, as ${cause}`, fix };
}

/** The commonest ways for a manifest to fail its schema. `claude plugin validate` knows the rest. */
function pathFault(machine: Machine, data: Datum): Cause | undefined {
  const file = machine.show(data.file.path);
  const pathsAt = (key: string): string[] =>
    data.all(key).flatMap(({ value }) => (typeof value === "string" ? value : []));
  const bare = ["skills", "commands", "agents"].flatMap(pathsAt).find((path) => !/^\.(?:\/|$)/.test(path));
  if (bare !== undefined)
    return refusal("one of its paths does not start with `./`", `Start \`${excerpt(bare)}\` with \`./\` in ${file}.`);
  const folder = pathsAt("agents").find((path) => !path.endsWith(".md"));
  return folder === undefined
    ? undefined
    : refusal(
        "`agents` lists what is not a .md file",
        `List each agent's file in place of \`${excerpt(folder)}\` in ${file}.`,
      );
}

function manifestFault(machine: Machine, { entry, plugin }: Opened): Cause | undefined {
  const [manifest] = plugin.manifests;
  if (!manifest) return undefined;
  if (manifest.fault) {
    return refusal(
      "its manifest is not valid JSON",
      `Mend ${machine.show(manifest.data.file.path)}: ${manifest.fault.message}.`,
    );
  }
  const fault = pathFault(machine, manifest.data);
  if (fault || entry?.data.get("strict")?.value !== false) return fault;
  if (![entry.data, manifest.data].every((data) => PART_KEYS.some((key) => data.get(key)))) return undefined;
  const fix = `Remove \`strict: false\` from ${machine.show(entry.data.file.path)}.`;
  return refusal("both its manifest and a marketplace entry with `strict: false` list its parts", fix);
}

/** Of the plugins with one name, one in a skills folder gives way to any before it. */
function takenName(machine: Machine, one: Opened, all: readonly Opened[]): Cause | undefined {
  const first = all.find(({ prefix, off }) => prefix === one.prefix && !off) ?? one;
  if (first === one || one.scope === undefined) return undefined;
  const fix = `Give the plugin at ${machine.show(one.path)} another \`name\`, or remove one of them.`;
  return refusal(`the one at ${machine.show(first.path)} takes the name \`${one.prefix}\``, fix);
}

/** A bare name is of the plugin's own marketplace. One in a skills folder has none, and so is not judged. */
function unmetNeed({ id, plugin, scope }: Opened, loading: ReadonlySet<string>): Cause | undefined {
  const needs = plugin.manifests.flatMap(({ data }) => data.all("dependencies"));
  const ids = needs.flatMap((need) => {
    const [name, market] = (need.get("name") ?? need).text.split("@");
    const from = need.get("marketplace")?.text || (/^[a-z]/i.test(market ?? "") ? market : partsOfId(id)[1]);
    return name && scope === undefined ? `${name}@${from}` : [];
  });
  const unmet = ids.find((one) => !loading.has(one));
  return unmet
    ? refusal(`it needs ${excerpt(unmet)}, which does not load`, `Install and enable the plugin ${excerpt(unmet)}.`)
    : undefined;
}

export function withRefusals(machine: Machine, opened: readonly Opened[]): Opened[] {
  let all = opened.map((one) => ({
    ...one,
    refused: one.refused ?? manifestFault(machine, one) ?? takenName(machine, one, opened),
  }));
  // Each plugin that is refused takes with it those that need it.
  for (let before = -1; ; ) {
    const loading = new Set(all.filter(({ off, refused }) => !off && !refused).map(({ id }) => id));
    if (loading.size === before) return all;
    before = loading.size;
    all = all.map((one) => ({ ...one, refused: one.refused ?? unmetNeed(one, loading) }));
  }
}
