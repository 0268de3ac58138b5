import { pathMatcher } from "../../skill/globs.ts";
import type { RuleSet } from "../../skill/rule.ts";
import type { Config, Override } from "./config.ts";

export interface RuleOptions {
  /** Whether an override sets any. */
  readonly vary: boolean;
  /** Those for a `file` of the skill whose entry file is `entry`. The same overrides give the same object. */
  at(entry: string, file?: string): unknown;
}

function ruleOptions(config: Config, rules: RuleSet, id: string): RuleOptions {
  const setIn = (layer: Pick<Override, "rules">): object | undefined => {
    const setting = layer.rules?.[id];
    return typeof setting === "object" ? setting.options : undefined;
  };
  const overrides = config.overrides.filter(setIn);
  const matchers = overrides.map(({ files }) => pathMatcher(config.dir, files));
  const matching = (path: string): number[] => matchers.flatMap((matches, index) => (matches(path) ? index : []));
  const known = new Map<string, unknown>();
  return {
    vary: overrides.length > 0,
    at(entry, file = entry) {
      if (overrides.length === 0 && known.has("")) return known.get("");
      // An override of SKILL.md is about the whole skill, and those that single the file out go on top of it.
      const [inherited, own] = [matching(entry), matching(file)];
      const first = own.findIndex((index) => !inherited.includes(index));
      const layers = first < 0 ? inherited : [...inherited, ...own.slice(first)];
      const key = layers.join();
      if (!known.has(key)) {
        const merged = Object.assign({}, setIn(config), ...layers.map((index) => setIn(overrides[index] as Override)));
        known.set(key, rules[id]?.options?.parse(merged));
      }
      return known.get(key);
    },
  };
}

export function optionsByRule(config: Config, rules: RuleSet): (id: string) => RuleOptions {
  const all = new Map(Object.keys(rules).map((id) => [id, ruleOptions(config, rules, id)]));
  return (id) => all.get(id) ?? ruleOptions(config, rules, id);
}
