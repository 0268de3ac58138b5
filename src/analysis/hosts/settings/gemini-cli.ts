import { child } from "../../../skill/paths.ts";
import { pluginManifestsIn } from "../../../skill/plugins/manifests.ts";
import { type Override, recordAt, type SettingsReader, settingIn, stringsAt } from "../host.ts";
import type { Cause, Layer, Machine, Root } from "../machine.ts";
import { matchesWildcards } from "./wildcards.ts";

/** The last rule that matches the working folder decides. One that starts with `!` turns the extension off. */
function isOffHere({ cwd }: Machine, rules: readonly string[]): boolean {
  const here = `/${cwd}/`.replace(/^\/+/, "/").replace(/\/+$/, "/");
  return rules.findLast((rule) => matchesWildcards(rule.replace(/^!/, ""), here))?.startsWith("!") === true;
}

function extensionRoot(machine: Machine, installed: string, enablement: Record<string, unknown>): Root {
  const { type, source } = machine.settings(child(installed, ".gemini-extension-install.json"));
  const folder = type === "link" && typeof source === "string" ? machine.resolve(source) : installed;
  if (!machine.isFolder(folder)) {
    machine.notices.add(
      `Gemini CLI's extension ${machine.show(installed)} is linked to ${machine.show(folder)}, which does not exist.`,
    );
  }
  const manifest = pluginManifestsIn(machine.repoAround(folder), folder).find(({ host }) => host === "gemini-cli");
  const name = manifest?.data.scalar("name")?.text ?? "";
  const root: Root = { path: child(folder, "skills"), scope: "plugin" };
  if (!/^[a-z\d-]+$/i.test(name) || !manifest?.data.get("version")?.value) {
    const refused: Cause = {
      reason: "the extension is refused, as it has no gemini-extension.json with a valid `name` and a `version`",
      fix: `Give ${machine.show(child(folder, "gemini-extension.json"))} a \`version\`, and a \`name\` of letters, digits and hyphens.`,
    };
    return { ...root, refused };
  }
  const off = {
    reason: `the extension ${name} is disabled for this folder`,
    fix: `Run \`gemini extensions enable ${name} --scope workspace\`.`,
  };
  return isOffHere(machine, stringsAt(recordAt(enablement[name]).overrides)) ? { ...root, off } : root;
}

function overrideIn(layers: readonly Layer[], name: string): Override | undefined {
  const enabled = settingIn(layers, "skills", "enabled");
  if (enabled?.value === false) {
    return {
      effect: "off",
      reason: "`skills.enabled` turns all skills off",
      fix: `Set \`skills.enabled\` to true in ${enabled.file}.`,
    };
  }
  const listing = layers.find(({ values }) =>
    stringsAt(recordAt(values.skills).disabled).some((one) => one.toLowerCase() === name.toLowerCase()),
  );
  return (
    listing && {
      effect: "off",
      reason: "`skills.disabled` lists it",
      fix: `Take ${name} out of \`skills.disabled\` in ${listing.file}.`,
    }
  );
}

export const settings: SettingsReader = (machine, userPath) => {
  const layers = machine.layers(
    [userPath(".gemini/settings.json"), child(machine.cwd, ".gemini/settings.json")],
    "jsonc",
  );
  const extensions = userPath(".gemini/extensions");
  const enablement = machine.settings(child(extensions, "extension-enablement.json"));
  // Of two extensions' skills with one name, the later wins.
  const added = machine
    .foldersIn(extensions)
    .sort()
    .reverse()
    .map((folder) => extensionRoot(machine, folder, enablement));
  // A SKILL.md straight in a skills folder is one more skill.
  const flat = [...machine.rootsOf("gemini-cli"), ...added].filter(({ path }) =>
    machine.tree.stat(child(path, "SKILL.md")),
  );
  return {
    roots: [...flat.map((root) => ({ ...root, isSkill: true })), ...added],
    overrideOf: ({ name }) => overrideIn(layers, name),
  };
};
