import { filled, nameWithout, present, typed } from "../demands.ts";
import { type Host, NO_UTF16, positive, type SettingsReader, stringsAt } from "../host.ts";
import { element, escaped } from "../listing-entries.ts";
import { libyaml, loader } from "../loader.ts";

const settings: SettingsReader = (machine, userPath) => {
  const path = userPath(".copilot/settings.json");
  const [file, { disabledSkills, skillDirectories }] = [machine.show(path), machine.settings(path, "jsonc")];
  return {
    roots: stringsAt(skillDirectories).map((folder) => ({ path: machine.resolve(folder), scope: "user" })),
    limit: positive(machine.env.SKILL_CHAR_BUDGET),
    overrideOf: ({ name }) =>
      stringsAt(disabledSkills).includes(name)
        ? {
            effect: "off",
            reason: `\`disabledSkills\` in ${file} lists it`,
            fix: `Take ${name} out of \`disabledSkills\` in ${file}.`,
          }
        : undefined,
  };
};

export default {
  profile: {
    label: "Copilot CLI",
    version: "1.0.102",
    source: "@github/copilot",
    basis: "run",
    encodings: NO_UTF16,
    maxBytes: 1_048_576,
    manualSwitch: "strict",
    demands: [
      typed("name", ["text"]),
      filled("name"),
      { key: "name", need: "length", max: 64, utf16: true },
      nameWithout(/[^\w.: -]/u, "holds %, but may have only ASCII letters, digits, spaces and `-_.:`"),
      nameWithout(/^[-_.:]/, "starts with %, not with a letter or a digit"),
      nameWithout(/ /, "holds %", "renames"),
      present("description", "replaces"),
      typed("description", ["text"]),
      { key: "description", need: "length", max: 1024, utf16: true },
      typed("allowed-tools", ["text", "text list"]),
      typed("argument-hint", ["text", "empty"]),
      typed("disable-model-invocation", ["boolean", "empty"]),
      typed("user-invocable", ["boolean", "empty"]),
    ],
  },
  heading: "copilot",
  ownFolder: /\/\.(?:github|copilot)\/skills\//,
  fields: ["user-invocable", "argument-hint"],
  load: loader(libyaml({ types: true })),
  name: (text, folder) => text.replaceAll(" ", "-") || folder,
  describe: (text) => text.trim(),
  describeByBody: (lines) =>
    lines
      .filter((line) => !line.startsWith("#"))
      .join(" ")
      .slice(0, 1024),
  layout: {
    project: [".github/skills", ".agents/skills", ".claude/skills"],
    user: [".copilot/skills", ".agents/skills"],
    movedBy: ["COPILOT_HOME", ".copilot"],
    signs: [".copilot", ".github/skills"],
    enters: ["node_modules"],
    keeps: "project",
  },
  listing: {
    entry: ({ name, scope = "project" }, description) =>
      description ? element("", escaped(name), escaped(description), scope) : `${name}, `,
    budget: { limit: 15_000, unit: "characters", reserved: 0, overflow: "rest" },
  },
  doctor: { settings, budgetSetting: "SKILL_CHAR_BUDGET", servesBy: "scope" },
} satisfies Host;
