import { decodeBlob } from "../../../analysis/safety/blobs.ts";
import { findEncodedCommands } from "../../../analysis/safety/encoded-commands.ts";
import { type Hit, isMention } from "../capability.ts";
import { credentialsIn } from "./credentials.ts";
import { networkIn } from "./network.ts";
import { outsideIn } from "./outside.ts";
import { packagesOf } from "./packages.ts";
import { commandPassage, lineBefore, type Passage } from "./passage.ts";

const RUN = /(?<![\w+/])(?:[A-Za-z0-9+/]{40,}={0,2})/g;
/** Below this, a run that spells nothing is a hash or an id. */
const SHORTEST_OPAQUE = 300;
const EMBEDDED_MEDIA = /data:(?:image|font|audio|video|application\/(?:x-)?font)[\w/+.;=-]{0,60},$/;
const MOST_LAYERS = 3;
const MOST_HITS = 2000;

/** What decoded text does is put at the blob, as it has no line of its own. */
function* withInner(hit: Hit, decoded: string | undefined, layer: number): Generator<Hit> {
  yield decoded === undefined ? hit : { ...hit, text: `decodes to: ${decoded}` };
  if (decoded === undefined || layer >= MOST_LAYERS) return;
  for (const inner of effectsIn(commandPassage(decoded), layer + 1)) {
    yield { ...inner, at: hit.at, text: inner.text ?? `decodes to: ${decoded}` };
  }
}

function* encodedIn({ text }: Passage, layer: number): Generator<Hit> {
  const commands = findEncodedCommands(text);
  for (const { blob, start } of commands) {
    yield* withInner({ topic: "encoded-command", subject: "decodes and runs", at: start }, blob?.decoded, layer);
  }
  const shown = new Set(commands.map(({ blob }) => blob?.decoded));
  for (const { 0: run, index: at } of text.matchAll(RUN)) {
    const blob = decodeBlob(run, "hex") ?? decodeBlob(run, "base64");
    if (!blob || (blob.decoded === undefined ? run.length < SHORTEST_OPAQUE : shown.has(blob.decoded))) continue;
    if (EMBEDDED_MEDIA.test(lineBefore(text, at).slice(-100))) yield { topic: "media", subject: "embedded", at };
    else {
      const size = `${run.length} characters of ${blob.encoding}, which are not text`;
      yield* withInner({ topic: "blob", subject: "encoded blob", at, text: size }, blob.decoded, layer);
    }
  }
}

/** A file that is made of hits could otherwise take for ever. Each reader has its own limit, so one cannot crowd out another. */
function* limited(hits: Iterable<Hit>): Generator<Hit> {
  let count = 0;
  for (const hit of hits) {
    count += isMention(hit.topic) ? 1 / 20 : 1;
    if (count <= MOST_HITS) yield hit;
    else {
      yield {
        topic: "unread",
        subject: "not read",
        at: hit.at,
        text: "from here on, there is too much of one kind to list",
      };
      return;
    }
  }
}

/** Everything that a text is seen to reach, touch, fetch or decode. */
export function* effectsIn(passage: Passage, layer = 0): Generator<Hit> {
  for (const read of [networkIn, packagesOf, credentialsIn, outsideIn, encodedIn]) yield* limited(read(passage, layer));
}
