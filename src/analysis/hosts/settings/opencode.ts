import { child } from "../../../skill/paths.ts";
import { type Installed, type Override, recordAt, type SettingsReader, settingIn, stringsAt } from "../host.ts";
import type { Layer, Machine } from "../machine.ts";
import { matchesWildcards } from "./wildcards.ts";

/** Each keeps it out of other hosts' folders. */
const SWITCHES = {
  OPENCODE_DISABLE_EXTERNAL_SKILLS: /\/\.(?:claude|agents)\/skills$/,
  OPENCODE_DISABLE_CLAUDE_CODE: /\/\.claude\/skills$/,
  OPENCODE_DISABLE_CLAUDE_CODE_SKILLS: /\/\.claude\/skills$/,
};

/** The permissions that bear on a skill, in order. `tools` is the older way to write them. */
function actionsFor({ values: { tools, permission } }: Layer, name: string): unknown[] {
  const byTool = typeof permission === "string" ? { "*": permission } : recordAt(permission);
  const { skill } = recordAt(tools);
  const older = typeof skill === "boolean" ? [skill ? "allow" : "deny"] : [];
  const newer = Object.entries(byTool)
    .filter(([tool]) => matchesWildcards(tool, "skill"))
    .flatMap(([, rules]) => Object.entries(typeof rules === "string" ? { "*": rules } : recordAt(rules)))
    .filter(([pattern]) => matchesWildcards(pattern, name));
  return [...older, ...newer.map(([, action]) => action)];
}

function overrideOf({ env }: Machine, layers: readonly Layer[], { name, root }: Installed): Override | undefined {
  const [variable] =
    Object.entries(SWITCHES).find(
      ([key, folders]) => /^(?:1|true)$/i.test(env[key] ?? "") && folders.test(root.path),
    ) ?? [];
  if (variable) return { effect: "off", reason: `${variable} is set`, fix: `Unset ${variable}.` };
  const last = layers
    .flatMap((layer) => actionsFor(layer, name).map((action) => ({ action, file: layer.file })))
    .at(-1);
  if (last?.action !== "deny") return undefined;
  return {
    effect: "manual",
    reason: `${last.file} denies it`,
    fix: `Allow ${name} under \`permission.skill\` in ${last.file}.`,
  };
}

export const settings: SettingsReader = (machine, userPath) => {
  const project = [...machine.projectFolders].reverse();
  const folders = [userPath(".config/opencode"), ...project, ...project.map((folder) => child(folder, ".opencode"))];
  const layers = machine.layers(
    folders.flatMap((folder) => ["opencode.json", "opencode.jsonc"].map((name) => child(folder, name))),
    "jsonc",
  );
  return {
    roots: stringsAt(settingIn(layers, "skills", "paths")?.value).map((path) => ({
      path: machine.resolve(path),
      scope: "project",
    })),
    overrideOf: (skill) => overrideOf(machine, layers, skill),
  };
};
