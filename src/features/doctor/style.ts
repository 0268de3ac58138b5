import type { HostId } from "../../analysis/catalog/layouts.ts";
import { hostLabel } from "../../analysis/hosts/profiles.ts";
import { maskSecrets } from "../../base/safety/secrets.ts";
import { listOf } from "../../base/text/wording.ts";
import type { ReportContext } from "../../report/format.ts";
import { wrap } from "../../report/layout.ts";

export type Style = Pick<ReportContext, "color" | "width" | "verbose">;

export function paragraph(text: string, indent: number, { width }: Style, lead = ""): string {
  const lines = wrap(maskSecrets(text), width - indent);
  return lines.map((line, at) => `${(at === 0 ? lead : "").padStart(indent)}${line}\n`).join("");
}

export function hostList(ids: readonly HostId[]): string {
  return listOf([...new Set(ids)].map(hostLabel));
}
