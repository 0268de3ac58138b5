import fs from "node:fs";
import path from "node:path";
import { BIN, interleaved } from "./measure.ts";

const CASES = 5;
const TRIALS = [2, 22] as const;

function write(root: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
}

function skillFiles(name: string, references: number): Record<string, string> {
  const pages = Array.from({ length: references }, (_, at) => [
    `${name}/references/${at}.md`,
    "A line of reference.\n".repeat(200),
  ]);
  return {
    [`${name}/SKILL.md`]: `---\nname: ${name}\ndescription: A sample.\n---\n\n${"A line.\n".repeat(300)}`,
    ...Object.fromEntries(pages),
  };
}

/**
 * The milliseconds that one more trial takes, one at a time, with an agent that is a shell's `echo`. All of it is
 * counted as ours. A task has an input, an output and two checks; a trigger runs among so many siblings.
 */
export function trialOverhead(scratch: string, only: "tasks" | "triggers", siblings: number): number {
  const root = fs.mkdtempSync(path.join(scratch, "runner-"));
  const assertions = [
    { type: "contains", value: "done" },
    { type: "file_exists", path: "out.txt" },
  ];
  const evals = Array.from({ length: CASES }, (_, id) => ({
    id,
    prompt: `Total column ${id}`,
    files: ["evals/in.csv"],
    should_trigger: true,
    assertions,
  }));
  write(path.join(root, "skills"), {
    ...skillFiles("sample", 10),
    "sample/evals/in.csv": "a,b\n".repeat(500),
    "sample/evals/evals.json": JSON.stringify({ evals }),
  });
  for (let at = 0; at < siblings; at++) write(path.join(root, "skills"), skillFiles(`sibling-${at}`, 4));
  const command = (trials: number): string[] => [
    ...[
      process.execPath,
      BIN,
      "evals",
      "run",
      path.join(root, "skills/sample"),
      "--yes",
      "--jobs",
      "1",
      "--only",
      only,
    ],
    ...["--agent-command", "echo done > out.txt && echo done", "--trials", String(trials)],
  ];
  const [few = 0, many = 0] = interleaved(
    TRIALS.map((trials) => ({ words: command(trials) })),
    3,
  );
  return (many - few) / ((TRIALS[1] - TRIALS[0]) * CASES * (only === "tasks" ? 2 : 1));
}
