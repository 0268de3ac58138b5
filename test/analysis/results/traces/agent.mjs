// A noisy agent with faults that a test can plant. It is called in process, or started as an `--agent-command`.

export const DIR = ".agents/skills/tide-table";

const HELPER = `import csv, sys
from datetime import datetime, timedelta
rows = list(csv.DictReader(open(sys.argv[1])))
peak = max(rows, key=lambda row: float(row["height"]))
print(datetime.fromisoformat(peak["time"]).strftime("%H:%M"))
`;

export function seeded(text) {
  let state = [...text].reduce((hash, one) => (hash * 31 + one.charCodeAt(0)) | 0, 0);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (((mixed ^ (mixed >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/**
 * A sound run loads the skill 95 times in 100 and then passes 92. It reads the page for its port 9 times in 10, browses
 * another now and then, and sometimes writes a script of the moment. `faults` gives the ports that each fault strikes.
 */
export function act(prompt, hasSkill, faults, random) {
  const has = (fault) => faults[fault]?.some((port) => prompt.includes(port));
  const events = [];
  const files = {};
  const read = (page) => events.push({ type: "read", path: `${DIR}/references/${page}.md` });
  const write = () => events.push({ type: "write", path: "table.txt" });
  const script = (name, code) => {
    files[name] = code;
    events.push({ type: "command", command: `python3 ${name} levels.csv` });
  };
  let tokens = 2000 * Math.exp(0.35 * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random()));
  let chance = 0.1;
  if (hasSkill && random() < (has("unloaded") ? 0.05 : 0.95)) {
    chance = has("failing") ? 0.05 : 0.92;
    events.push({ type: "skill", name: "tide-table" });
    if (has("always") ? random() < 0.98 : random() < 0.4) read("datum");
    if (!faults.dead && random() < 0.5) read("history");
    if (prompt.includes("Scottish") && random() < 0.9) read("scotland");
    if (has("missed") && random() < 0.5) chance = 0.05;
    else if (has("missed") || random() < 0.2) read("shifts");
    const isLate = has("late") && random() < 0.85;
    if (!isLate && random() < 0.4) read("layout");
    write();
    if (isLate) {
      read("layout");
      write();
    } else if (random() < 0.2) read("layout");
    if (has("helper") && random() < 0.9) script(random() < 0.7 ? "peak.py" : "high.py", `${HELPER}# try_${random()}\n`);
    else if (random() < 0.2) script("tmp.py", `print(${[1, 2, 3].map(() => `x${random().toString(36).slice(2)}`)})`);
    if (has("costly")) tokens *= 7;
  }
  events.push({ type: "usage", inputTokens: Math.round(tokens), outputTokens: 0 });
  return { events, files, answer: random() < chance ? "It is 07:15." : "No idea." };
}
