import { isRecord } from "../../../base/text/collections.ts";
import { excerpt } from "../../../base/text/wording.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import { absolute } from "../../../skill/paths.ts";
import type { Repo } from "../../../skill/repo.ts";
import { type Unsupported, unsupported } from "../details.ts";

export type Variables = Readonly<Record<string, unknown>>;

const SLOT = /\{\{-?\s*([\w.]+)\s*(?:\|\s*(trim|safe)\s*)?-?\}\}/g;

export function referredPath(repo: Repo, base: string, reference: string): string | undefined {
  const path = absolute(base, reference.replace(/^file:\/\//, ""));
  return repo.stat(path)?.kind === "file" ? path : undefined;
}

/** A value, or the text of the file that it refers to. */
export function valueText(repo: Repo, base: string, value: Datum): string | Unsupported {
  if (value.isMap || value.isList) return unsupported("its value is not text");
  if (!value.text.startsWith("file://")) return value.exact;
  const path = /\.(?:[cm]?[jt]s|py|rb)(?::\w+)?$/.test(value.text) ? undefined : referredPath(repo, base, value.text);
  const file = path === undefined ? undefined : repo.open(path);
  const isText = file && file.problem === undefined && file.encoding !== "binary";
  return isText ? file.text.trim() : unsupported(`"${excerpt(value.text)}" is not a text file in the repository`);
}

/** Fills a template's plain slots. Loops, filters and the environment are the work of Nunjucks, which is not here. */
export function filled(template: string, vars: Variables): string | Unsupported {
  if (/\{[{%]/.test(template.replace(SLOT, ""))) return unsupported("its template has more than plain variables");
  let missing: string | undefined;
  const text = template.replace(SLOT, (_, name: string, filter?: string) => {
    const value = name
      .split(".")
      .reduce<unknown>(
        (holder, key) => (isRecord(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined),
        vars,
      );
    if (value === undefined || typeof value === "object") missing ??= name;
    return filter === "trim" ? String(value).trim() : String(value);
  });
  return missing === undefined ? text : unsupported(`its variable \`${excerpt(missing)}\` has no single value`);
}
