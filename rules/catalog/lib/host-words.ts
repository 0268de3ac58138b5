// What a copy of a skill says only to suit its host.

export const HOST = "‹host›";
export const TOOL = "‹tool›";

const NAMES =
  "claude(?:[ -]code|\\.ai)?|anthropic|openai|codex|gemini|opencode|(?:github )?copilot|cursor|windsurf|openclaw|" +
  "antigravity|kiro|trae|qwen|cline|codebuddy|qoder|rovo ?dev|hermes|grok|vs ?code|chatgpt|gpt|opus|sonnet|haiku";
/** A host's own files and folders, and the variables that stand for them. They are dropped, as the rest of a path is the same. */
const PLACES = new RegExp(
  [
    String.raw`(?<![\w.])\.[\w-]{1,20}(?:[/\\][\w-]{1,20})?[/\\]skills?\b`,
    String.raw`(?<![\w.])\.(?:config[/\\])?(?:${NAMES}|agents?|github|pi)\b`,
    String.raw`\b(?:CLAUDE|AGENTS|GEMINI|CODEX|copilot-instructions)(?:\.local)?\.md\b|\.cursorrules\b`,
    String.raw`\$?\{?\b(?:CLAUDE|CODEX|GEMINI|COPILOT|CURSOR|OPENCODE|SKILL|PLUGIN)_\w{1,30}\}?|\{baseDir\}|\$HOME\b`,
  ].join("|"),
  "gi",
);
const HOST_NAME = new RegExp(
  `\\b(?:${NAMES})(?: cli)?(?:['’]s)?\\b|\\bthe (?:model|agent|assistant)(?:['’]s)?\\b`,
  "gi",
);
const TOOL_NAME = new RegExp(
  [
    String.raw`\b(?:AskUser\w*|AskQuestion|Todo(?:Write|Read)|Web(?:Fetch|Search)|(?:Multi|Notebook)Edit|(?:Enter|Exit)PlanMode)\b`,
    String.raw`\b(?:Task(?:Create|Update|List|Get|Output)|SendMessage|Team(?:Create|Delete)|ToolSearch|Glob|Grep|mcp__\w+)\b`,
    String.raw`\b(?:Task|Skill|Agent|Bash|Read|Write|Edit)(?=\()|\b[\w-]{1,30} [Tt]ool\b|(?<=\b(?:with|[Uu]se|using|via) )(?:Bash|Read|Write|Edit|Task)\b`,
    String.raw`\b(?:apply_patch|update_plan|request_user_input|(?:spawn|wait|close)_agent|exec_command|run_shell_command|ask_user)\b`,
    String.raw`\b(?:(?:read|write|edit|create)_file|web_(?:fetch|search)|google_web_search|write_todos|activate_skill|run_in_terminal)\b`,
    String.raw`\b(?:todowrite|webfetch|subagent_type|run_in_background|[Ss]ub-?agents?)\b|\$ARGUMENTS\b|\{\{args\}\}`,
  ].join("|"),
  "g",
);
/** `/name`, `$name` and `/plugin:name` call one skill. */
const CALL_PREFIX = /(?<![^\s("'“])[/$](?:[\w-]{1,40}:)?(?=[a-z])/g;
/** Words, and the signs that change a meaning. */
const TOKEN = /‹\w+›|[\p{L}\p{N}]+|[<>≤≥=%+]|(?<![^\s(=])-(?=\d)/gu;

/** The ways in which a text calls skills. A skill may have another name for each. */
export function callStyles(text: string): string {
  return [...new Set(text.match(CALL_PREFIX))].sort().join();
}

/** The words of a text, with marks for hosts and their tools. The copies of `skill` may reach its folder in any way. */
export function neutralWords(text: string, skill: string): string[] {
  const marked = text
    .replace(PLACES, (place) => (/skills?$/i.test(place) ? " ‹skills›" : " "))
    .replaceAll(`‹skills›/${skill}`, " ")
    .replaceAll(`skills/${skill}`, " ")
    .replaceAll("‹skills›", " ")
    .replace(CALL_PREFIX, " ")
    .replace(TOOL_NAME, ` ${TOOL} `)
    .replace(HOST_NAME, ` ${HOST} `);
  return marked.toLowerCase().match(TOKEN) ?? [];
}
