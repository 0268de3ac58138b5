import { fetch, ProxyAgent, type RequestInit } from "undici";
import type { Send } from "./wire.ts";

/** undici's own `fetch`, as the one in each Node takes only a dispatcher of its own version. */
export function fetchThrough(proxy: string): Send {
  // Many proxies open a tunnel only to port 443, so plain HTTP is forwarded instead.
  const dispatcher = new ProxyAgent({ uri: proxy, proxyTunnel: false });
  return (url, init) => fetch(url, { ...(init as RequestInit), dispatcher });
}
