import { keyedFact } from "../../../base/fact.ts";
import { isRecord } from "../../../base/text/collections.ts";
import { excerpt } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { ancestors, dirname } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import { leavesOf } from "./case.ts";
import type { Includes } from "./includes.ts";

// promptfoo lets nearly any part of a config stand in another file, or elsewhere in the same one.

export const CONFIG_FILE = /^promptfooconfig(?:\.\w+)?\.(?:ya?ml|json)$/;

const MOST_HOPS = 8;
const MOST_CHOICES = 20;
const VALUES_PER_REFERENCE = 50;

export const configNamesIn = keyedFact((repo: Repo, folder): readonly string[] =>
  repo.list(folder).flatMap(({ name }) => (CONFIG_FILE.test(name) ? name : [])),
);

/** In a file that a config includes, some paths start from that file, and others from the config. */
export function basesOf({ file }: Datum, { repo, first = file.path }: Includes): string[] {
  const own = dirname(file.path);
  const configured = [...ancestors(own)].find((folder) => configNamesIn(repo, folder).length > 0);
  return [...new Set([own, dirname(first), configured ?? own])];
}

/** The data in the files that a path names. A glob may hold a choice, such as `*.{yaml,yml}`. */
function loaded(reference: Datum, includes: Includes): Datum[] {
  const { text } = reference;
  const [choice, listed = ""] = /\{([\w.-]*,[\w.,-]*)\}/.exec(text) ?? [];
  const paths = choice ? listed.split(",", MOST_CHOICES).map((one) => text.replace(choice, one)) : [text];
  return paths.flatMap((path) => includes.load(reference.holding(path), basesOf(reference, includes)));
}

function keyOf(token: string): string {
  const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
  try {
    return decodeURIComponent(key);
  } catch {
    return key;
  }
}

function pointedAt(pointer: Datum, includes: Includes, hops: number): Datum | undefined {
  const [path = "", inner = ""] = pointer.text.split("#");
  // The path in a `$ref` starts from wherever promptfoo is run.
  const bases = path ? [...basesOf(pointer, includes), includes.repo.root] : [];
  let found = path ? includes.load(pointer.holding(path), bases)[0] : pointer.root;
  for (const key of inner.split("/").slice(1).map(keyOf)) {
    const holder = found?.get(key) ? found : dereferenced(found, includes, hops);
    if (!holder) return undefined;
    found = holder.isList ? holder.items[Number(key)] : holder.get(key);
    if (found) continue;
    const message = `The \`$ref\` "${excerpt(pointer.text)}" leads nowhere`;
    if (!includes.problems.some((one) => one.message === message))
      includes.problems.push({ at: pointer, message, help: "Add what it names, or correct it." });
  }
  return found;
}

/** What a `$ref` leads to, under the keys beside it. Any other value stands for itself. */
export function dereferenced(node: Datum | undefined, includes: Includes, hops = MOST_HOPS): Datum | undefined {
  const pointer = node?.get("$ref");
  if (!node || !pointer) return node;
  if (hops === 0 || !includes.mayFollow()) return undefined;
  const target = dereferenced(pointedAt(pointer, includes, hops - 1), includes, hops - 1);
  return target?.isMap && node.keys.length > 1 ? target.under(node, "$ref") : target;
}

/** A large value counts as many references, as it is read afresh for each that leads to it. */
function isAffordable(target: Datum, includes: Includes): boolean {
  return includes.mayFollow(0) && includes.mayFollow(Math.floor(leavesOf(target).length / VALUES_PER_REFERENCE));
}

/** A map with each `$ref` among its values replaced, for the values that are not lists of tests or checks. */
export function withValues(map: Datum, includes: Includes): Datum {
  const referring = map.keys.filter((key) => key !== "assert" && map.get(key)?.get("$ref"));
  if (referring.length === 0 || !isRecord(map.value)) return map;
  const values = referring.flatMap((key) => {
    const target = dereferenced(map.get(key), includes);
    return target && isAffordable(target, includes) ? [[key, target.value]] : [];
  });
  return map.holding({ ...map.value, ...Object.fromEntries(values) });
}

/** A value's items, with each path and `$ref` replaced by what it leads to. */
export function resolved(node: Datum | undefined, includes: Includes, hops = MOST_HOPS): Datum[] {
  return (node?.items ?? []).flatMap((item) => {
    if (item.isMap && !item.get("$ref")) return hops === MOST_HOPS || isAffordable(item, includes) ? item : [];
    // A `$ref` is counted where it is followed.
    if (hops === 0 || !(item.isMap || includes.mayFollow())) return [];
    const targets = item.isMap ? [dereferenced(item, includes)] : item.isList ? [item] : loaded(item, includes);
    return targets.flatMap((target) => resolved(target, includes, hops - 1));
  });
}

/** A config's prompts. A path among them names a page, which is not data. */
export function promptsOf(config: Datum, includes: Includes): Datum[] {
  return (dereferenced(config.get("prompts"), includes)?.items ?? []).flatMap(
    (one) => dereferenced(one, includes) ?? [],
  );
}
