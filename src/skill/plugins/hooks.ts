import type { Datum } from "../facts/datum.ts";

export interface Hook {
  /** Such as `PreToolUse`. */
  readonly event: string;
  readonly matcher: string;
  /** `command`, `http`, `prompt`, `agent` or another that a host adds. */
  readonly type: string;
  /** The command, the address or the prompt, and where it is written. */
  readonly action: Datum;
  /** The whole handler, for keys such as `args`. */
  readonly data: Datum;
}

const ACTIONS = ["command", "bash", "powershell", "url", "prompt", "tool"];

/** Reads a map of events, such as `frontmatterData(file).get("hooks")`, or a file with one under `hooks`. */
export function hooksIn(value: Datum): Hook[] {
  const events = value.get("hooks") ?? value;
  if (events.isList) return events.items.flatMap((item) => handlersIn(item.get("event")?.text ?? "", item));
  return events.keys.flatMap((event) => events.all(event).flatMap((group) => handlersIn(event, group)));
}

/** Handlers stand in matcher groups, or bare. */
function handlersIn(event: string, group: Datum): Hook[] {
  const matcher = group.get("matcher")?.text ?? "";
  return [group, ...group.all("hooks")].flatMap((data) =>
    ACTIONS.flatMap((key) => {
      const action = data.scalar(key);
      return action ? { event, matcher, type: data.scalar("type")?.text ?? "command", action, data } : [];
    }),
  );
}
