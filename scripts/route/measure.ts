// usage: tsx scripts/route/measure.ts FOLDER...
// Prints the rows of the table in docs/measurements/route.md: how the lexical estimate does on each catalog's own eval prompts.
import path from "node:path";
import { byWords } from "../../src/features/route/chooser.ts";
import { readCatalog } from "./catalog.ts";

function share(count: number, total: number): string {
  return total === 0 ? "" : `${((100 * count) / total).toFixed(1)}%`;
}

console.log("| Catalog | Skills | Positives | First | Top three | Negatives | Caught |");
for (const folder of process.argv.slice(2)) {
  const { skills, prompts } = await readCatalog(folder);
  const choose = byWords(skills);
  const places: number[] = [];
  const caught: boolean[] = [];
  for (const { name, prompt, shouldTrigger } of prompts) {
    const { ranking, chosen } = await choose(prompt);
    if (shouldTrigger) places.push(ranking.findIndex((place) => place.name === name));
    else caught.push(chosen?.name === name);
  }
  const within = (most: number): string => share(places.filter((at) => at >= 0 && at < most).length, places.length);
  const negatives = [caught.length, share(caught.filter(Boolean).length, caught.length)];
  const row = [path.basename(folder), skills.length, places.length, within(1), within(3), ...negatives];
  console.log(`| ${row.join(" | ")} |`);
}
