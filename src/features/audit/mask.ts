import { maskSecrets } from "../../base/safety/secrets.ts";

/** Only a plain word is masked, so that a mask cannot cover a variable, a path, an address or a command. */
const WORD = String.raw`[\w!%^][\w!%^*+=.~-]{3,200}(?![\w!%^*+=.~/(-]|:/)`;
const NAME = "(?:api[-_]?key|(?:access[-_]|auth[-_])?token|(?:client[-_])?secret|passw(?:or)?d)";
const PLACES = [
  String.raw`://[\w.%-]{1,64}:(?=[^\s/@]{4,200}@)`,
  String.raw`\bcurl [^\n|]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,64}:`,
  String.raw`\bsshpass -p ?["']?`,
  String.raw`(?:[?&]${NAME}=|--${NAME}(?:[= ]["']?|", ?")|\b[A-Z_]{0,40}PASSWORD=["']?)(?=[^\s"'&]{0,200}\d)`,
];
const GIVEN = new RegExp(`(${PLACES.join("|")})(${WORD})`, "g");

/** A password that a person chose has no format, and is known only by where it stands. The length is kept. */
export function masked(text: string): string {
  return maskSecrets(text).replace(GIVEN, (_, place: string, value: string) => place + "*".repeat(value.length));
}
