// Prints the table in docs/measurements/loop.md: npx tsx test/features/evals-ablate/measure.ts [SEEDS]
import { noisy, rates } from "./support.ts";

const seeds = Number(process.argv[2] ?? 400);
const SUITES = [
  [3, 5, 1],
  [5, 5, 4],
  [5, 10, 1],
  [10, 5, 1],
  [10, 10, 4],
  [20, 5, 4],
  [5, null, 4],
  [10, null, 4],
] as const;
const percent = (rate) => `${Math.round(rate * 1000) / 10}%`;

for (const [cases, trials, checks] of SUITES) {
  const columns = [[], [], [], [], [], []];
  for (const steadiness of [0.95, 0.8]) {
    const measure = (drop, reach) => rates({ cases, checks, chance: noisy(drop, reach, steadiness) }, trials, seeds);
    const plain = await measure(0.4, cases);
    const losses = [await measure(0.1, cases), await measure(0.5, 1), await measure(0.3, 1), await measure(0.2, 1)];
    const cells = [...losses.map(({ lost }) => percent(lost)), percent(plain.found), Math.round(plain.runs)];
    for (const [at, cell] of cells.entries()) columns[at].push(cell);
  }
  console.log(
    `| ${cases} × ${trials ?? "default"} × ${checks} | ${columns.map((one) => one.join(", ")).join(" | ")} |`,
  );
}
