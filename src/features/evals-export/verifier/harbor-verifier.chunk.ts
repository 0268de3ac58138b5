import { verify } from "./verify.ts";

// Each exported task carries this bundle, and runs it with its `tests` folder as the argument.
verify(process.argv[2] ?? "/tests").then((code) => {
  process.exitCode = code;
});
