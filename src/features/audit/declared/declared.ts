import type { Span } from "../../../base/text/span.ts";
import type { Datum } from "../../../skill/facts/datum.ts";
import type { Hook } from "../../../skill/plugins/hooks.ts";
import type { Server } from "../../../skill/plugins/parts.ts";
import type { TextFile } from "../../../skill/text-file.ts";
import type { Topic } from "../capability.ts";

/** Something that a host is told to run or to allow. */
export interface Declared {
  readonly topic: Topic;
  readonly subject: string;
  readonly file: TextFile;
  readonly span: Span;
  readonly text: string;
  /** What runs without the model choosing it, as a shell would read it. */
  readonly command?: string;
  /** The plugin's folder, where that is not above the file. */
  readonly base?: string;
}

export function declaredAt(at: Datum, topic: Topic, subject: string, text = at.text): Declared {
  return { topic, subject, file: at.file, span: at.span, text };
}

export function commandAt(at: Datum, topic: Topic, subject: string, command = at.text): Declared {
  return { ...declaredAt(at, topic, subject, command), command };
}

/** A host posts to the address, so it is read as the command that would. */
function postedTo(at: Datum, topic: Topic, subject: string): Declared {
  return { ...declaredAt(at, topic, subject), command: `POST ${at.text}` };
}

export function ofHook({ event, matcher, type, action, data }: Hook): Declared {
  const subject = `${event} hook${matcher && matcher !== "*" ? ` (${matcher})` : ""}`;
  if (type === "http") return postedTo(action, "hook", subject);
  if (type === "prompt" || type === "agent") return declaredAt(action, "hook", subject, `asks a model: ${action.text}`);
  return commandAt(action, "hook", subject, [action.text, ...data.texts("args")].join(" "));
}

export function ofServer({ kind, name, data }: Server): Declared[] {
  const subject = `${kind.toUpperCase()} server ${name}`;
  const address = data.scalar("url", "httpUrl", "serverUrl");
  const program = data.get("command");
  const helper = data.scalar("headersHelper");
  const words = [...data.texts("command"), ...data.texts("args")].join(" ");
  const handed = data
    .all("env", "environment", "headers")
    .flatMap((map) => map.keys.flatMap((key) => map.get(key) ?? []));
  return [
    ...(program ? [commandAt(program, "server", subject, words)] : []),
    ...(address ? [postedTo(address, "server", subject)] : []),
    ...(helper ? [commandAt(helper, "server", subject)] : []),
    ...handed.flatMap((value) =>
      [...value.text.matchAll(/\$\{?(\w*(?:KEY|TOKEN|SECRET|PASSWORD|PAT|CREDENTIALS))\b/g)].map(([, variable]) => ({
        ...declaredAt(value, "secret-variable", `$${variable}`, `given to the server ${name}`),
        command: "",
      })),
    ),
  ];
}
