import { packageFile } from "../../base/runtime/package.ts";
import { isRecord } from "../../base/text/collections.ts";
import { insertJson } from "../../base/text/json-edit.ts";
import { CONFIG_FILE } from "../../engine/config/config.ts";
import { absolute, child, isInside, relative } from "../../skill/paths.ts";
import { type Invocation, restarted } from "./invocation.ts";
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

export function vscodeSetup(root: string, invocation: Invocation): Setup {
  const task = {
    label: "skill-doctor",
    type: "shell",
    command: `${invocation.command} lint --format unix`,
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
      if (!JSON.stringify(list).includes("skill-doctor")) return insertJson(text, ["tasks", -1], task);
      const at = list.findIndex((one) => isRecord(one) && one.label === task.label);
      const { command } = (list[at] ?? {}) as { command?: unknown };
      const better = typeof command === "string" ? restarted(command, invocation) : command;
      return better === command ? text : insertJson(text, ["tasks", at, "command"], better);
    },
  };
}
