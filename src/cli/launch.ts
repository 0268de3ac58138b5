import { loadHotChunk } from "../base/runtime/chunks.ts";
import { tuneV8 } from "../base/runtime/v8-flags.ts";

tuneV8();
// Nothing is left to do by then, and Node would go on to take its heap apart.
process.once("beforeExit", () => process.exit());
loadHotChunk<typeof import("./main.ts")>("cli").main(process.argv.slice(2));
