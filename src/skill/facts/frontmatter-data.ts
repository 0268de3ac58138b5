import { isNode } from "yaml";
import { fact } from "../../base/fact.ts";
import type { JsonPath } from "../../base/text/json.ts";
import type { Span } from "../../base/text/span.ts";
import type { TextFile } from "../text-file.ts";
import { Datum } from "./datum.ts";
import { frontmatterOf } from "./frontmatter.ts";

/** The frontmatter as data, for nested fields such as `hooks`. In broken YAML, a value stands at its whole field. */
export const frontmatterData = fact((file: TextFile): Datum => {
  const { block, fields, source, yaml } = frontmatterOf(file);
  const offset = block?.yaml.start ?? 0;
  const spanOf = (path: JsonPath): Span => {
    if (path.length <= 1) return fields.get(String(path[0]))?.span ?? { start: 0, end: 0 };
    const node = yaml.value === undefined ? undefined : yaml.document?.getIn(path, true);
    if (!isNode(node) || !node.range) return spanOf(path.slice(0, -1));
    const [start, end] = node.range;
    return { start: offset + start, end: offset + start + source.slice(start, end).trimEnd().length };
  };
  return new Datum(file, { value: Object.fromEntries([...fields].map(([key, { value }]) => [key, value])), spanOf });
});
