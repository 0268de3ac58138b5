import { BlockList, isIP } from "node:net";
import { attempt, UsageError } from "../base/errors.ts";
import { type Environment, variable } from "./connection.ts";

/** This machine. A proxy would reach its own ports instead, and see text that was meant to stay here. */
const LOCAL = "localhost,127.0.0.0/8,0.0.0.0,::1";

function isInRange(host: string, address: string, bits: string): boolean {
  const family = isIP(host) === 6 ? "ipv6" : "ipv4";
  const range = new BlockList();
  attempt(() => range.addSubnet(address, Number(bits), family));
  return range.check(host, family);
}

/** An entry of `NO_PROXY` is `*`, a range of addresses, or a host with those below it and perhaps a port. */
function covers(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  const [address = "", bits] = entry.split("/");
  if (bits) return isInRange(host, address, bits);
  const [, name = entry, port] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (port !== undefined && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  return name === "*" || `.${host}`.endsWith(`.${name.replace(/^\*?\./, "")}`);
}

/** The proxy that the environment names for `baseUrl`. Node's own `fetch` reads none of this unless it is told to. */
export function proxyFor(baseUrl: string, env: Environment): string | undefined {
  const url = new URL(baseUrl);
  const name = `${url.protocol.slice(0, -1)}_proxy`;
  const found = variable(env, [name, name.toUpperCase()]);
  const exempt = `${LOCAL},${variable(env, ["no_proxy", "NO_PROXY"])?.value ?? ""}`.toLowerCase().match(/[^\s,]+/g);
  if (!found || exempt?.some((entry) => covers(entry, url))) return undefined;
  const proxy = found.value.includes("://") ? found.value : `http://${found.value}`;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return proxy;
  // The value is not quoted back, as it may hold a password.
  throw new UsageError(
    `${found.name} must be an http:// or https:// URL. Change it, or add ${url.hostname} to NO_PROXY.`,
  );
}
