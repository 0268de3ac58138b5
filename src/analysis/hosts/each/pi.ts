import { withLineFeeds } from "../../../base/text/span.ts";
import { ASCII_KEBAB, atMost, HYPHENS, requiredText, typed } from "../demands.ts";
import { type Host, NO_UTF16 } from "../host.ts";
import { escaped, fileElement } from "../listing-entries.ts";
import { loader, strictYaml, withoutBom } from "../loader.ts";
import { settings } from "../settings/pi.ts";

export default {
  profile: {
    label: "pi",
    version: "1.10.0",
    source: "@earendil-works/pi-coding-agent",
    basis: "run",
    encodings: NO_UTF16,
    manualSwitch: "strict",
    demands: [
      ...requiredText("description"),
      { key: "description", need: "length", max: 1024, utf16: true, untrimmed: true, outcome: "warns" },
      typed("name", ["text", "empty"], "ignores"),
      atMost("name", 64, "warns"),
      { ...ASCII_KEBAB, outcome: "warns" },
      { ...HYPHENS, outcome: "warns" },
      typed("disable-model-invocation", ["boolean", "empty"], "ignores"),
    ],
  },
  ownFolder: /\/\.pi\/(?:agent\/)?skills\//,
  load: loader(strictYaml, { prepare: (text) => withLineFeeds(withoutBom(text)), opening: /^---./s, closing: /\n---/ }),
  name: (text, folder, { name }) => (typeof name === "string" && text) || folder,
  layout: {
    project: [".pi/skills", ".agents/skills"],
    inParents: [".agents/skills"],
    user: [".pi/agent/skills", ".agents/skills"],
    movedBy: ["PI_CODING_AGENT_DIR", ".pi/agent"],
    signs: [".pi", ".pi/agent"],
    keeps: "project",
    caveat: "Project skills load only in a trusted project.",
    looseFiles: true,
  },
  listing: { entry: fileElement(escaped) },
  doctor: { settings },
} satisfies Host;
