/** What `--agent` takes, by the name that people know. A test holds it equal to the runner's own list. */
export const AGENTS = {
  "claude-code": "Claude Code",
  codex: "Codex",
  "gemini-cli": "Gemini CLI",
  opencode: "OpenCode",
  "copilot-cli": "Copilot CLI",
  pi: "pi",
};
