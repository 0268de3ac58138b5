import { keyedFact } from "../base/fact.ts";
import { type Discovery, discover } from "../skill/discover.ts";
import { entryNameIn } from "../skill/entry-file.ts";
import { gitRootOf } from "../skill/git/root.ts";
import { pathMatcher } from "../skill/globs.ts";
import { child, relative } from "../skill/paths.ts";
import { Repo } from "../skill/repo.ts";
import type { Place, RuleSet } from "../skill/rule.ts";
import { type RetiredName, Skill, type SkillLocation } from "../skill/skill.ts";
import { type TargetId, targetsFor } from "../skill/targets.ts";
import type { Tree } from "../skill/tree.ts";
import type { Verdicts } from "../skill/verdicts/lookup.ts";
import type { Baseline } from "./baseline-file.ts";
import type { Config } from "./config/config.ts";
import { isForeignRule } from "./config/plugins.ts";
import type { RuleOptions } from "./config/rule-options.ts";
import { optionsByRule } from "./config/rule-options.ts";
import { type PathSettings, settingsByPath } from "./config/settings.ts";

export interface ProjectInput {
  readonly cwd: string;
  readonly tree: Tree;
  readonly config: Config;
  readonly rules: RuleSet;
  /** From `--target`, which wins over the config. */
  readonly target?: readonly TargetId[] | undefined;
  readonly verdicts?: Verdicts | undefined;
  readonly retired?: readonly RetiredName[] | undefined;
  /** Read on first use, so that a broken one stops only the commands that need it. */
  readonly baseline?: (() => Baseline | undefined) | undefined;
  /** Whether the comment at `place` may suppress a rule. All may, unless this says otherwise. */
  readonly honours?: ((rule: string, place: Place) => boolean) | undefined;
  /** What every report of this project should mention. */
  readonly notices?: readonly string[] | undefined;
}

const repoAt = keyedFact(({ tree }: Project, root) => new Repo(tree, root));

/** All that a run needs besides the skills. It remembers what it learns of each repo, so make a new one after a change. */
export class Project {
  readonly cwd: string;
  readonly tree: Tree;
  readonly config: Config;
  readonly rules: RuleSet;
  /** The config's folder, or without one the git root, or else the working folder. Stored paths start here. */
  readonly anchor: string;
  readonly settingsFor: (path: string) => PathSettings;
  readonly optionsOf: (id: string) => RuleOptions;
  readonly isIgnored: (path: string) => boolean;

  constructor(readonly input: ProjectInput) {
    this.cwd = input.cwd;
    this.tree = input.tree;
    this.config = input.config;
    this.rules = input.rules;
    this.anchor = input.config.file ? input.config.dir : (gitRootOf(input.tree, input.cwd) ?? input.cwd);
    this.settingsFor = settingsByPath(input.config, input.rules);
    this.optionsOf = optionsByRule(input.config, input.rules);
    this.isIgnored = pathMatcher(input.config.dir, input.config.ignore);
  }

  with(changes: Partial<ProjectInput>): Project {
    return new Project({ ...this.input, ...changes });
  }

  withRules(ids: readonly string[]): Project {
    return this.with({ rules: Object.fromEntries(Object.entries(this.rules).filter(([id]) => ids.includes(id))) });
  }

  /** Whether the rule is on for any path. */
  isUsed(id: string): boolean {
    const { dir, overrides } = this.config;
    return this.settingsFor(dir).rules.has(id) || overrides.some(({ rules }) => (rules?.[id] ?? "off") !== "off");
  }

  /** An id from a family that only a plugin could define, in a project that has plugins. */
  mayBePluginRule(id: string): boolean {
    return this.config.plugins.length > 0 && isForeignRule(id, this.rules);
  }

  /** An engine path as reports show it. */
  show(path: string): string {
    return relative(this.cwd, path);
  }

  discover(paths: readonly string[], named: readonly string[] = []): Discovery {
    return discover(this.tree, this.cwd, paths, this.isIgnored, named);
  }

  /** The skill in `dir` without any inside it; none if it is ignored or gone. */
  discoverOne(dir: string): SkillLocation[] {
    const entryName = entryNameIn(this.tree, dir);
    return entryName === undefined ? [] : this.discover([child(dir, entryName)]).locations;
  }

  open(location: SkillLocation): Skill {
    const { tree, config } = this;
    const repo = repoAt(this, location.root);
    const chosen = this.input.target ?? this.settingsFor(child(location.dir, location.entryName)).target;
    return new Skill(tree, repo, location, {
      targets: targetsFor(location.dir, chosen),
      configDir: config.dir,
      evals: config.evals,
      verdicts: this.input.verdicts,
      retired: this.input.retired,
    });
  }
}
