// The page's links and its script both use this, so it imports nothing.

export const FILTERS = ["find", "show", "rule", "host"] as const;

/** All that a reader can change. It is kept after the `#`, so that reload, Back and a copied address bring it back. */
export interface View extends Record<(typeof FILTERS)[number], string> {
  /** Columns, the deciding one first. A leading `-` is descending. */
  sort: string[];
  /** How many rows are shown, where that is more than at first. */
  rows: number;
  /** The paths of the open skills. */
  skill: string[];
}

export function viewAt(address: string): View {
  const given = new URLSearchParams(address.replace(/^#/, ""));
  const one = (key: string): string => given.get(key) ?? "";
  return {
    find: one("find"),
    show: one("show"),
    rule: one("rule"),
    host: one("host"),
    sort: one("sort").split(",").filter(Boolean),
    rows: Number(one("rows")) || 0,
    skill: given.getAll("skill"),
  };
}

export function addressOf(view: Partial<View>): string {
  const { sort = [], rows, skill = [] } = view;
  const pairs = [
    ...FILTERS.map((key) => [key, view[key] ?? ""]),
    ["sort", sort.join(",")],
    ["rows", rows ? String(rows) : ""],
    ...skill.map((path) => ["skill", path]),
  ].filter((pair): pair is [string, string] => pair[1] !== "");
  return `#${String(new URLSearchParams(pairs)).replace(/%2F|%2C/g, decodeURIComponent)}`;
}
