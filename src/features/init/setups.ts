import { packageFile } from "../../base/runtime/package.ts";
import { insertJson } from "../../base/text/json-edit.ts";
import { CONFIG_FILE } from "../../engine/config/config.ts";
import { absolute, child, isInside, relative } from "../../skill/paths.ts";
import type { Invocation } from "./invocation.ts";
import { jsonList, type Setup } from "./setup.ts";

export function configSetup(root: string): Setup {
  const schema = absolute(packageFile("dist/config.schema.json"));
  // A path outside the project would be wrong on everyone else's machine.
  const config = {
    ...(isInside(root, schema) && { $schema: `./${relative(root, schema)}` }),
    ignore: [],
    rules: {},
    gate: { lockPolicy: true },
  };
  return { path: child(root, CONFIG_FILE), merge: (existing) => existing ?? `${JSON.stringify(config, null, 2)}\n` };
}

export function vscodeSetup(root: string, { command }: Invocation): Setup {
  const task = {
    label: "skill-doctor",
    type: "shell",
    command: `${command} lint --format unix`,
    group: "test",
    problemMatcher: {
      owner: "skill-doctor",
      source: "skill-doctor",
      fileLocation: ["relative", "${workspaceFolder}"],
      pattern: {
        regexp: "^(.+?):(\\d+):(\\d+): (error|warning|info): (.*) \\[([^\\]]+)\\]$",
        file: 1,
        line: 2,
        column: 3,
        severity: 4,
        message: 5,
        code: 6,
      },
    },
  };
  return {
    path: child(root, ".vscode/tasks.json"),
    merge(existing) {
      const { text, list } = jsonList(existing, { version: "2.0.0" }, ["tasks"]);
      return JSON.stringify(list).includes("skill-doctor") ? text : insertJson(text, ["tasks", -1], task);
    },
  };
}
