import { skillMd } from "../../support/skills.ts";
import { installed, skill, turnedOn } from "./support.ts";

// Crowded machines, each with what its host lists there. One test holds `doctor` to that, and another the real host.

export interface Home {
  readonly title: string;
  readonly host: string;
  /** Below `home/` and `app/`, which lie in `root`. */
  files(root: string): Record<string, unknown>;
  env?(root: string): Record<string, string>;
  /** Where the host starts, if not in `app`. */
  readonly cwd?: string;
  /** By name: the description that the model sees. */
  readonly lists: Record<string, string>;
}

const json = JSON.stringify;
const usual = (name: string): string => `Use when asked for ${name}.`;
const whole = (...names: string[]) => Object.fromEntries(names.map((name) => [name, usual(name.replace(/^.*:/, ""))]));
const skills = (folder: string, ...names: string[]) =>
  Object.assign({}, ...names.map((name) => skill(`${folder}/${name}`)));
const page = (name: string): string => skillMd({ name, description: usual(name) });
const LONG = `Use when asked. ${"Then more. ".repeat(90)}`.trim();
const long = (folder: string, ...names: string[]) =>
  Object.assign({}, ...names.map((name) => skill(`${folder}/${name}`, { description: LONG })));
const manifest = (folder: string, fields: object) => ({ [`${folder}/.claude-plugin/plugin.json`]: json(fields) });
const extension = (folder: string, name: string) => ({
  [`${folder}/gemini-extension.json`]: json({ name, version: "1.0.0" }),
  ...skill(`${folder}/skills/${name}`),
});

const PLUGINS = {
  kit: {
    files: {
      ...skills("skills", "saw", "group/deep"),
      ...skill("skills/plane", { name: "smooth" }),
      "commands/git/tag.md": page("tag"),
    },
  },
  solo: { files: { "SKILL.md": page("single") } },
  both: { files: { "SKILL.md": page("top"), ...skill("skills/inner") } },
  dead: {
    manifest: { skills: ["./more/live", "./more/gone", "./more/file/SKILL.md"] },
    files: skills("more", "live", "file"),
  },
  picky: {
    manifest: null,
    entry: { source: "./", strict: false, skills: ["./skills/picked", "./skills/lost"] },
    files: skills("skills", "picked", "passed"),
  },
  folder: { manifest: { name: "renamed" }, files: skill("skills/awl") },
  broken: { manifest: "{ not json", files: skill("skills/adze") },
  dotless: { manifest: { skills: ["more"] }, files: skill("skills/rasp") },
  twice: {
    manifest: { skills: ["./skills"] },
    entry: { strict: false, skills: ["./skills"] },
    files: skill("skills/vice"),
  },
  retired: { entry: null, files: skill("skills/froe") },
  signed: { manifest: { author: "Someone" }, files: skill("skills/bevel") },
  orders: { manifest: { commands: ["commands"] }, files: skill("skills/brace") },
  crew: { manifest: { agents: ["./crew"] }, files: { ...skill("skills/level"), "crew/hand.md": page("hand") } },
  offer: { entry: { skills: ["skills"] }, files: skill("skills/square") },
  met: { manifest: { dependencies: ["kit", { name: "solo", marketplace: "shop" }] }, files: skill("skills/mallet") },
  chain: { manifest: { dependencies: ["needy@shop"] }, files: skill("skills/auger") },
  needy: { manifest: { dependencies: [{ name: "local" }] }, files: skill("skills/chisel") },
  asks: { entry: { dependencies: ["absent@elsewhere"] }, files: skill("skills/spoke") },
  pair: {
    files: {
      ...long("skills", "taken"),
      "commands/taken.md": page("taken"),
      ...skill("skills/kept"),
      "commands/kept.md": skillMd({ name: "kept", extra: "disable-model-invocation: true\n" }),
    },
  },
  local: { files: skill("skills/maul") },
  woken: { manifest: { defaultEnabled: false }, files: skill("skills/gouge") },
};

export const HOMES: Home[] = [
  {
    title: "plugins of every shape",
    host: "claude-code",
    files: (root) => ({
      ...installed(root, { ...PLUGINS, unnamed: { files: skill("skills/clamp") } }),
      "home/.claude/settings.json": json({
        ...turnedOn(...Object.keys(PLUGINS)),
        skillOverrides: { "kit:saw": "off" },
      }),
      "app/.claude/settings.local.json": json({ enabledPlugins: { "local@shop": false } }),
      ...manifest("home/.claude/skills/bench", { name: "bench" }),
      ...skill("home/.claude/skills/bench/skills/dog"),
      ...manifest("home/.claude/skills/asleep", { name: "asleep", defaultEnabled: false }),
      ...skill("home/.claude/skills/asleep/skills/nap"),
      ...manifest("home/.claude/skills/kit", { name: "kit" }),
      ...skill("home/.claude/skills/kit/skills/second"),
    }),
    lists: {
      ...whole(
        "kit:saw",
        "kit:plane",
        "kit:git:tag",
        "solo:single",
        "both:inner",
        "dead:live",
        "picky:picked",
        "renamed:awl",
        "woken:gouge",
        "bench:dog",
        "met:mallet",
        "offer:square",
        "asks:spoke",
        "signed:bevel",
        "pair:taken",
        "pair:kept",
      ),
    },
  },
  {
    title: "a marketplace that is a folder, and a moved plugins folder",
    host: "claude-code",
    files: (root) => ({
      ...skill("shop/kit/skills/fresh"),
      "shop/.claude-plugin/marketplace.json": json({
        name: "shop",
        owner: { name: "Shop" },
        plugins: [{ name: "kit", source: "./kit" }],
      }),
      ...installed(root, { kit: { files: skill("skills/stale") } }, "home/disk"),
      "home/disk/known_marketplaces.json": json({
        shop: {
          source: { source: "directory", path: `${root}/shop` },
          installLocation: `${root}/shop`,
          lastUpdated: "2026-01-01T00:00:00Z",
        },
      }),
      "home/.claude/settings.json": json(turnedOn("kit")),
    }),
    env: () => ({ CLAUDE_CODE_PLUGIN_CACHE_DIR: "~/disk" }),
    lists: whole("kit:fresh"),
  },
  {
    title: "shadowing, and a budget that overflows",
    host: "claude-code",
    files: (root) => ({
      ...installed(root, { kit: { files: long("skills", "awl", "used") } }),
      ...long("home/.claude/skills", "zinc"),
      ...long("app/.claude/skills", "brass", "copper"),
      ...skill("app/.claude/skills/zinc"),
      "app/.claude/commands/alloy.md": skillMd({ name: "alloy", description: LONG }),
      "home/.claude/settings.json": json(turnedOn("kit")),
      "home/.claude.json": json({ skillUsage: { "kit:used": { usageCount: 2, lastUsedAt: 1 } } }),
    }),
    env: () => ({ SLASH_COMMAND_TOOL_CHAR_BUDGET: "10200" }),
    lists: { "kit:used": LONG, zinc: LONG, brass: LONG, copper: "", alloy: "", "kit:awl": "" },
  },
  {
    title: "a cap on descriptions, and settings read from a subfolder",
    host: "claude-code",
    cwd: "app/web",
    files: () => ({
      ...skills("app/.claude/skills", "shared", "local", "near", "bare"),
      "home/.claude/settings.json": json({ skillListingMaxDescChars: 9, skillOverrides: { bare: "name-only" } }),
      "app/.claude/settings.json": json({ skillOverrides: { shared: "off" } }),
      "app/.claude/settings.local.json": json({ skillListingMaxDescChars: 13, skillOverrides: { local: "off" } }),
      "app/web/.claude/settings.json": json({ skillOverrides: { near: "user-invocable-only" } }),
    }),
    lists: { shared: "Use when ask…", bare: "" },
  },
  {
    title: "a model with a small window",
    host: "claude-code",
    files: () => ({
      ...long("app/.claude/skills", "brass", "copper"),
      "home/.claude/settings.json": json({ model: "claude-haiku-4-5" }),
    }),
    lists: { brass: LONG, copper: "" },
  },
  {
    title: "extensions, shadowing and disabled skills",
    host: "gemini-cli",
    files: (root) => ({
      ...Object.assign(
        {},
        ...["on", "here", "back", "parent", "apart"].map((name) => extension(`home/.gemini/extensions/${name}`, name)),
      ),
      ...extension("home/.gemini/extensions/folder", "named"),
      ...extension("elsewhere", "linked"),
      "home/.gemini/extensions/linked/.gemini-extension-install.json": json({
        type: "link",
        source: `${root}/elsewhere`,
      }),
      ...skill("home/.gemini/extensions/bare/skills/bare"),
      "home/.gemini/extensions/extension-enablement.json": json({
        here: { overrides: [`!${root}/app/*`] },
        back: { overrides: ["!/*", `${root}/app/`] },
        parent: { overrides: [`!${root}/`] },
        apart: { overrides: [`!${root}/ap/*`] },
        named: { overrides: ["!/*"] },
      }),
      ...long("home/.gemini/skills", "zinc"),
      ...skills("app/.gemini/skills", "zinc", "tin", "lead"),
      "app/.agents/skills/SKILL.md": page("flat"),
      "home/.gemini/settings.json": json({ skills: { enabled: false, disabled: ["TIN"] } }),
      "app/.gemini/settings.json": json({ skills: { enabled: true, disabled: ["lead"] } }),
    }),
    lists: whole("on", "back", "parent", "apart", "linked", "zinc", "flat"),
  },
  {
    title: "skills turned off",
    host: "gemini-cli",
    files: () => ({
      ...skill("app/.gemini/skills/zinc"),
      "home/.gemini/settings.json": json({ skills: { enabled: false } }),
    }),
    lists: {},
  },
  {
    title: "ignore files and settings",
    host: "pi",
    files: () => ({
      ...skills("home/.agents/skills", "tin", "back", "lead", "set/tin", "set/iron", "set/gold", "self"),
      "home/.agents/skills/.gitignore": "# Not ours\n/TIN\nback/\n",
      "home/.agents/skills/.ignore": "!back/\n",
      "home/.agents/skills/.fdignore": "le*\r\n",
      "home/.agents/skills/set/.gitignore": "iron\n",
      "home/.agents/skills/self/.ignore": "*.md\n",
      ...skills("app/.pi/skills", "zinc", "old-a", "old-b", "exact", "gold"),
      "app/.pi/skills/.ignore": "gold\n",
      "app/.gitignore": "zinc\n",
      ...skill("app/more/extra"),
      "app/.pi/settings.json": json({ skills: ["../more", "!old-*", "+skills/old-b", "-skills/exact/SKILL.md"] }),
    }),
    lists: whole("back", "gold", "zinc", "old-b", "extra"),
  },
  {
    title: "a SKILL.md that stops the search",
    host: "pi",
    files: () => ({ ...skill("app/.pi/skills/zinc"), "app/.pi/skills/SKILL.md": page("flat") }),
    lists: whole("flat"),
  },
  {
    title: "flat files, permissions and more folders",
    host: "opencode",
    files: () => ({
      ...skills("app/.opencode/skills", "zinc", "old-a", "old-b"),
      "app/.opencode/skills/flat.md": page("flat"),
      ...skill("home/.config/opencode/skill/tin"),
      ...skill("app/.claude/skills/foreign"),
      ...skill("app/more/extra"),
      "app/opencode.json": json({
        skills: { paths: ["more"] },
        permission: { skill: { "old-*": "deny", "old-b": "allow" } },
      }),
    }),
    env: () => ({ OPENCODE_DISABLE_CLAUDE_CODE_SKILLS: "1" }),
    lists: whole("zinc", "old-b", "tin", "extra"),
  },
  {
    title: "shadowing, settings, and a budget that overflows",
    host: "copilot-cli",
    files: (root) => ({
      ...skills("home/.copilot/skills", "alum", "zinc", "off"),
      ...long("app/.github/skills", "tin", "zinc"),
      ...skill("more/extra"),
      "home/.copilot/settings.json": json({ disabledSkills: ["off"], skillDirectories: [`${root}/more`] }),
    }),
    env: () => ({ SKILL_CHAR_BUDGET: "2250" }),
    lists: { tin: LONG, zinc: LONG, alum: "", extra: "" },
  },
  {
    title: "names alone, and a skill that is turned off",
    host: "codex",
    files: () => ({
      ...skills("app/.agents/skills", "zinc", "off"),
      ...skill("home/.agents/skills/tin"),
      "home/.codex/config.toml": '[[skills.config]]\nname = "off"\nenabled = false\n',
    }),
    lists: { zinc: "", tin: "" },
  },
];
