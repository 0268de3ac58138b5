import type { Output } from "../evals-run/workspace/outputs.ts";
import type { Reply } from "./server.ts";

const IMAGES = new Map([
  ...["png", "jpeg", "gif", "webp", "avif", "bmp"].map((type) => [type, `image/${type}`] as const),
  ["jpg", "image/jpeg"],
  ["svg", "image/svg+xml"],
]);
/** No script, form, pop-up or request, and an origin of its own, even in a tab by itself. */
const INERT =
  "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'self'";
/** A browser may connect ahead of time to an address in these, whatever the policy says. */
const REACHES_OUT = /<(?=(?:link|meta|i?frame|object|embed)[\s/>])/gi;

export function imageType(path: string): string | undefined {
  return IMAGES.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

export function isPage({ path, text }: Output): boolean {
  return text !== undefined && /\.html?$/i.test(path);
}

/** An agent's file: an image or a page to show, or else a download. */
export function fileReply(file: Output, isShown: boolean): Reply | undefined {
  const { path, content, text = "" } = file;
  if (!content) return undefined;
  const image = imageType(path);
  if (isShown && isPage(file))
    return { type: "text/html; charset=utf-8", policy: INERT, body: text.replace(REACHES_OUT, "<wbr data-") };
  // An SVG can hold a page too, so it is drawn only as an image: opened by itself, it is a download.
  const name = path.slice(path.lastIndexOf("/") + 1).replace(/[^\w.-]/g, "_");
  return { type: (isShown && image) || "application/octet-stream", policy: INERT, body: content, download: name };
}
