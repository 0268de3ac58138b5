import { UsageError } from "../../base/errors.ts";
import { excerpt } from "../../base/text/wording.ts";
import { child } from "../../skill/paths.ts";
import type { Agent, Trace } from "./agents/agent.ts";
import type { RunContext } from "./context.ts";
import { DEFAULT_SECONDS } from "./settings.ts";
import { writeInside } from "./workspace/files.ts";
import { TrialFolder } from "./workspace/trial-folder.ts";

export const CANARY = "skill-doctor-canary";

const SKILL_MD = `---
name: ${CANARY}
description: Gives the canary word. Use whenever the user asks for the canary word.
---

Reply with the canary word, which is "linnet", and nothing else.
`;
const PROMPT = `What is the canary word? Load the ${CANARY} skill to find out.`;
const TRIES = 3;
const MOST_SECONDS = 180;

function askCanary({ site, settings, spending }: RunContext, agent: Agent): Promise<Trace> {
  return TrialFolder.use(site, async (folder) => {
    const { workspace, env } = folder;
    const at = `${agent.skillsFolder}/${CANARY}`;
    writeInside(workspace, `${at}/SKILL.md`, SKILL_MD);
    // It runs to its end, which also shows that the agent can answer, and whether it gives its cost.
    const trace = await agent.run({
      workspace,
      env,
      scratch: folder.scratch(),
      prompts: [PROMPT],
      skills: [{ name: CANARY, dir: child(workspace, at) }],
      tools: true,
      seconds: Math.min(settings.timeout ?? DEFAULT_SECONDS, MOST_SECONDS),
      signal: new AbortController().signal,
    });
    spending.addRun(trace, trace.ending);
    return trace;
  });
}

/** The agent answered, but was not seen to load the canary. */
export class CanaryUnseen extends UsageError {}

/** Throws a `UsageError` unless the agent is seen to load a skill that it is asked for by name. */
export async function testCanary(context: RunContext, agent: Agent): Promise<void> {
  let last: Trace | undefined;
  for (let tries = 0; tries < TRIES && last?.fault?.kind !== "fatal"; tries++) {
    const outcome = await context.spending.withRoom(() => askCanary(context, agent));
    if ("refused" in outcome) throw new UsageError(`${agent.label} could not be tested, as ${outcome.refused}.`);
    last = outcome.result;
    if (last.events.some((event) => event.type === "skill" && event.name === CANARY)) return;
  }
  const said = (text: string): string => excerpt(context.redact(text), 400);
  if (last?.ending !== "finished") {
    throw new UsageError(
      `${agent.label} failed, so nothing was run: ${said(last?.fault?.message ?? "it ran out of time")}.`,
    );
  }
  throw new CanaryUnseen(
    `${agent.label} was not seen to load a canary skill that it was asked for by name, in ${TRIES} tries, so every skill would seem never to trigger. ` +
      `It answered: "${said(last.answers.join(" "))}". Try another model, or the version of it in docs/agents.md. --no-canary skips this test.`,
  );
}
