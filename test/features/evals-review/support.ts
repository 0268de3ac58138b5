import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { onTestFinished } from "vitest";
import { BIN, cleanEnv } from "../../support/cli.ts";
import { has, project } from "../evals-run/support.ts";

/** With the skill, Dover passes and Leith fails. Without it, both fail. */
export function reviewed({ more = "", trials = 1, flags = [] } = {}) {
  const cases = ["Dover", "Leith"].map((port, at) => ({
    id: at + 1,
    prompt: `When is high water at ${port}?`,
    assertions: [has("07:15")],
  }));
  const agent = `
    if (skill) emit({ type: "skill", name: "tide-table" });
    if (skill) emit({ type: "read", path: skillFile });
    say(!skill ? "No idea." : prompt.includes("Dover") ? "It is 07:15." : "It is 09:40.");
    ${more}`;
  const one = project({ cases, agent });
  one.run("--trials", String(trials), ...flags);
  return { ...one, cases };
}

/** Starts the real command, which ends with the test. */
export async function served(root, ...flags) {
  const child = spawn(process.execPath, [BIN, "evals", "review", ...flags], { cwd: root, env: cleanEnv() });
  const ended = once(child, "exit");
  const stop = () => child.kill() && ended;
  onTestFinished(stop);
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  const url = new URL(String(line).trim());
  const request = (address, { body = undefined, headers = {} } = {}) =>
    new Promise<{ status; headers; text }>((resolve, reject) => {
      const method = body === undefined ? "GET" : "POST";
      const sent = http.request(new URL(address, url), { method, headers }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, headers: response.headers, text });
      });
      sent.on("error", reject).end(body === undefined ? undefined : JSON.stringify(body));
    });
  const change = (query, body) => request(`change?${query}`, { body, headers: { origin: url.origin } });
  return { url, request, change, stop };
}
