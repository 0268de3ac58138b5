// Prints the figures of docs/measurements/loop.md: npx tsx test/features/evals-tune/measure.ts
import { percent } from "../../../src/analysis/results/wording.ts";
import { shareOf } from "./simulation.ts";

const SEEDS = 2000;
const GOOD = [1, 0];
const mends = (present) => ({ present, proposals: [present, GOOD, present] });
const equals = (present) => ({ present, proposals: [present, present, present] });
const WORLDS = {
  "loads on none that it should": mends([0, 0]),
  "loads on 20% that it should, and 40% that it should not": mends([0.2, 0.4]),
  "loads on half that it should": mends([0.5, 0]),
  "equal, all right but for noise": equals(GOOD),
  "equal, each right on another 70%": equals([0.7, 0.3]),
  "equal, each right on another half": equals([0.5, 0.5]),
  "equal, each right on another half, no noise": { ...equals([0.5, 0.5]), noise: 0 },
};

for (const [name, world] of Object.entries(WORLDS)) {
  const shares = [];
  for (const each of [4, 8, 10, 20, 40])
    shares.push(`${2 * each}: ${percent(await shareOf(SEEDS, { ...world, each }))}`);
  console.log(`${name}\n  ${shares.join(", ")}`);
}
