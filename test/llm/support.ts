import { spawn } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { onTestFinished } from "vitest";
import { BIN, cleanEnv, tempTree } from "../support/cli.ts";
import { skillMd } from "../support/skills.ts";

export const KEY = "made-up-key-for-tests";
export const CACHE = ".skill-doctor-verdicts.json";

// The stand-in model disagrees with the offline rules on the last three, so a test can tell who judged.
export const BODY = `# Tide table

## Steps

Run \`tides --json\` for the harbour. Polish the brass at pier 4.

The lighthouse keeps 3 lamps.

- Write clean, maintainable code.
`;

export function project(body = BODY, config = undefined) {
  return tempTree({
    ".git/HEAD": "",
    "tide-table/SKILL.md": skillMd({ body }),
    ...(config && { "skill-doctor.config.json": JSON.stringify({ llm: config }) }),
  });
}

/** A body with one sentence in each of `count` list items. */
export function longBody(count) {
  return `# Tides\n\n${Array.from({ length: count }, (_, at) => `- Check berth ${at} of the quay.\n`).join("")}`;
}

export const readCache = (root) => fs.readFileSync(path.join(root, CACHE), "utf8");
export const cachedEntries = (root) => Object.values(JSON.parse(readCache(root)).models).flatMap(Object.values);

export function voteOn({ id, text }) {
  if (text.includes("brass")) return { id, verdict: "no-op", reason: "Agents polish anyway.", rewrite: null };
  if (text.includes("lighthouse")) return { id, verdict: "essay", reason: "Background.", rewrite: "Light 3 lamps." };
  return { id, verdict: "keep", reason: "Specific.", rewrite: null };
}

const PROTOCOLS = [
  {
    path: /^\/(?:v1|openai\/deployments\/\w+)\/chat\/completions$/,
    prompt: (body) => body.messages.at(-1).content,
    reply: (text, cut) => ({
      choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: cut ? "length" : "stop" }],
      usage: { prompt_tokens: 1000, completion_tokens: 200, total_tokens: 1200 },
    }),
  },
  {
    path: /^\/v1\/messages$/,
    prompt: (body) => body.messages.at(-1).content[0].text,
    reply: (text, cut, body) => ({
      type: "message",
      role: "assistant",
      content: [
        body.tools
          ? { type: "tool_use", id: "t", name: body.tools[0].name, input: JSON.parse(text) }
          : { type: "text", text },
      ],
      stop_reason: cut ? "max_tokens" : body.tools ? "tool_use" : "end_turn",
      usage: { input_tokens: 1000, output_tokens: 200 },
    }),
  },
  {
    path: /^\/v1beta\/models\/[^/]+:generateContent$/,
    prompt: (body) => body.contents.at(-1).parts[0].text,
    reply: (text, cut) => ({
      candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: cut ? "MAX_TOKENS" : "STOP" }],
      usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 200, totalTokenCount: 1200 },
    }),
  },
];

/**
 * A loopback server that speaks all three protocols. `respond` gets each request and its number, and may return
 * `{ verdicts }`, `{ text, cut }`, `{ more }` keys of the reply, or `{ status, headers, body }`. By default every sentence gets `voteOn`.
 */
export async function modelServer(respond = (_request, _number) => undefined) {
  const requests = [];
  const server = http.createServer(async (incoming, response) => {
    const raw = Buffer.concat(await incoming.toArray()).toString();
    const protocol = PROTOCOLS.find(({ path }) => path.test(new URL(incoming.url, "http://mock").pathname));
    if (!protocol) return response.writeHead(404).end();
    const body = JSON.parse(raw);
    const prompt = protocol.prompt(body);
    const excerpts = JSON.parse(/<skill_text>(.*?)<\/skill_text>/s.exec(prompt)[1]);
    const sentences = excerpts.flatMap((excerpt) => excerpt.sentences);
    const request = {
      url: incoming.url,
      headers: incoming.headers,
      raw,
      body,
      prompt,
      excerpts,
      sentences,
      at: Date.now(),
    };
    const given = (await respond(request, requests.push(request))) ?? {};
    const text = given.text ?? JSON.stringify({ verdicts: given.verdicts ?? sentences.map(voteOn) });
    const reply = given.body ?? { ...protocol.reply(text, given.cut, body), ...given.more };
    response.writeHead(given.status ?? 200, { "content-type": "application/json", ...given.headers });
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    server,
    requests,
    stop,
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY, OPENAI_MODEL: "mock" },
  };
}

export const never = () => new Promise(() => {});

/** Runs the real `lint` without blocking the server. `judged` is the prose findings, as "rule:line". */
export function lint(cwd, args = [], env = {}) {
  const all = [BIN, "lint", "--format", "json", ...args];
  const child = spawn(process.execPath, all, { cwd, env: cleanEnv(env), stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const result = new Promise((resolve) => child.on("close", (...ending) => resolve(ending))).then(
    ([status, signal]) => {
      const findings = output.stdout ? JSON.parse(output.stdout).findings : [];
      const prose = findings.filter(({ rule }) => rule === "body/no-op" || rule === "body/essay");
      return { ...output, status, signal, findings, prose, judged: prose.map(({ rule, line }) => `${rule}:${line}`) };
    },
  );
  return Object.assign(result, { child });
}

export const BY_MODEL = ["body/no-op:10", "body/essay:12"];
export const OFFLINE = ["body/no-op:14"];
