import { expect, test } from "vitest";
import { proxyFor } from "../../src/llm/proxy.ts";
import { BY_MODEL, lint, modelServer, OFFLINE, project } from "./support.ts";

const PROXY = "http://proxy.invalid:3128";
const UNSET = { http_proxy: "", https_proxy: "", no_proxy: "", NO_PROXY: "" };
const PASSWORD = "made-up-password";
const BASIC = `Basic ${btoa(`me:${PASSWORD}`)}`;
const signedIn = (url) => url.replace("//", `//me:${PASSWORD}@`);

test.each([
  ["https://api.model.invalid", "", PROXY],
  ["https://api.model.invalid", "*", undefined],
  ["https://api.model.invalid", "other, MODEL.invalid", undefined],
  ["https://api.model.invalid", ".model.invalid", undefined],
  ["https://api.model.invalid", "*.model.invalid:443", undefined],
  ["https://api.model.invalid", "model.invalid:8443,odel.invalid,10.0.0.0/8,x/y", PROXY],
  ["https://192.0.2.7", "192.0.2.0/24", undefined],
  ["https://192.0.2.7", "192.0.2.0/30", PROXY],
  ["https://[2001:db8::7]", "2001:db8::7", undefined],
  ["https://localhost:8080", "", undefined],
  ["https://127.0.0.2", "", undefined],
  ["https://[::1]", "", undefined],
  ["http://api.model.invalid", "", undefined],
])("%s with NO_PROXY=%s goes through %s", (url, NO_PROXY, expected) => {
  expect(proxyFor(url, { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(expected);
});

test("a proxy needs no scheme, and one that cannot be used is not passed by", () => {
  expect(proxyFor("https://model.invalid", { https_proxy: "proxy.invalid:3128" })).toBe(PROXY);
  expect(() => proxyFor("https://model.invalid", { HTTPS_PROXY: "socks5://proxy.invalid" })).toThrow(
    "HTTPS_PROXY must be",
  );
});

test("plain HTTP is forwarded by HTTP_PROXY", async () => {
  // The stand-in answers for the host that it is asked to reach.
  const { url, requests } = await modelServer();
  const env = { ...UNSET, HTTP_PROXY: signedIn(url) };
  const run = await lint(project(), ["--llm", "--llm-base-url", "http://model.invalid/v1"], env);
  expect(run.judged).toEqual(BY_MODEL);
  expect(run.stderr).toContain(`at model.invalid through the proxy ${new URL(url).host}`);
  expect(run.stderr).not.toMatch(new RegExp(`${PASSWORD}|Warning`));
  expect(requests[0]).toMatchObject({
    url: "http://model.invalid/v1/chat/completions",
    headers: { "proxy-authorization": BASIC },
  });
});

test("HTTPS_PROXY is asked for a tunnel, and its refusal is an outage that names it", async () => {
  const { url, server } = await modelServer();
  const tunnels: unknown[] = [];
  server.on("connect", ({ url, headers }, socket) => {
    tunnels.push([url, headers["proxy-authorization"]]);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const env = { ...UNSET, HTTPS_PROXY: signedIn(url) };
  const run = await lint(project(), ["--llm", "--llm-base-url", "https://model.invalid/v1"], env);
  expect(tunnels).toEqual([["model.invalid:443", BASIC]]);
  expect(run.stderr).toMatch(/through the proxy \S+ failed: the proxy answered HTTP 403/);
  expect(run.stderr).not.toContain(PASSWORD);
  expect([run.status, run.judged]).toEqual([2, OFFLINE]);
});
