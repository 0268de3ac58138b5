import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { check, skillMd } from "../../support/skills.ts";

const PLAIN = "echo the tide turns at https://tides.example.com";
const encoded = (text, encoding: BufferEncoding = "base64") => Buffer.from(text).toString(encoding);
const B = encoded(PLAIN);
const HEX = encoded(PLAIN, "hex");
const WIDE = Buffer.from(PLAIN, "utf16le").toString("base64");
const WRAPPED = B.replace(/.{24}/g, "$&\n").trim();
const SECURITY = "Reviews scripts for malware. Use when the user asks whether a script is safe.";

const inBody = (body, description?) =>
  check("safety/encoded-command", { "a/SKILL.md": skillMd({ body, description }) }).findings;
const fenced = (code) => inBody(`# Tides\n\n\`\`\`sh\n${code}\n\`\`\`\n`);
const inFile = (path, text, description?) =>
  check("safety/encoded-command", { "a/SKILL.md": skillMd({ description }), [`a/${path}`]: text }).findings;
const DECODED = [{ severity: "error", message: expect.stringContaining(`"${PLAIN}"`) }];

test.each([
  `echo '${B}' | base64 -d | sh`,
  `echo "Gauge: https://example.com/setup" && echo '${B}' | base64 -D | bash`,
  `printf %s ${B}|base64 --decode|sudo -E /bin/zsh -s -- --yes`,
  `echo ${B} \\\n  | base64 -di \\\n  | python3 -`,
  `echo ${B} |\n  base64 -d |\n  node`,
  `echo "${WRAPPED}" | base64 -d | sh`,
  `/bin/bash -c "$(echo ${B} | base64 -d)"`,
  `eval "$(base64 --decode <<< '${B}')"`,
  `eval \`echo ${B} | base64 -d\``,
  `$(echo ${B} | base64 -d)`,
  `source <(echo ${B} | base64 -d)`,
  `bash <<< "$(echo ${B} | base64 -d)"`,
  `base64 -d <<<${B} | sh > /dev/null 2>&1`,
  `base64 -d <<'END' | sh\n${WRAPPED}\nEND`,
  `cat <<END | base64 -d | sh\n${B}\nEND`,
  `P="${B}"\necho "$P" | base64 -d | bash`,
  `C=$(echo ${B} | base64 -d)\neval "$C"`,
  `echo ${B} | base64 -d > /tmp/s.sh && sh /tmp/s.sh`,
  `echo ${B} | base64 -d > gauge\nchmod +x gauge\n./gauge`,
  `echo ${gzipSync(PLAIN).toString("base64")} | base64 -d | gunzip | sh`,
  `echo ${HEX} | xxd -r -p | sh`,
  `echo ${B} | openssl enc -base64 -d -A | sh`,
  `echo ${B} | openssl base64 -d | sh`,
  `printf '${HEX.replace(/../g, "\\x$&")}' | sh`,
  `powershell.exe -NoProfile -WindowStyle Hidden -EncodedCommand ${WIDE}`,
  `pwsh -enc "${WIDE}"`,
  `echo ${B} | /usr/bin/base64 -d | env bash`,
  `echo ${B} | python3 -m base64 -d | sh`,
  `C=$(echo ${B} | base64 -d)\n$C`,
  `bash -c $'${HEX.replace(/../g, "\\x$&")}'`,
  `echo '${[...PLAIN].reverse().join("")}' | rev | sh`,
  "echo 'rpub gur gvqr gheaf ng uggcf://gvqrf.rknzcyr.pbz' | tr 'A-Za-z' 'N-ZA-Mn-za-m' | bash",
  `node -e "eval(String.fromCharCode(${[...Buffer.from(PLAIN)]}))"`,
  `iex ([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('${B}')))`,
  `[Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('${B}')) | Invoke-Expression`,
  `python3 -c "import base64;exec(base64.b64decode('${B}'))"`,
  `node -e "eval(Buffer.from('${B}', 'base64').toString())"`,
  `php -r 'eval(base64_decode("${B}"));'`,
])("decodes %s", (code) => {
  expect(fenced(code)).toMatchObject(DECODED);
});

test.each([
  ["scripts/a.py", `exec(\n    base64.b64decode(\n        b"${B}"\n    ).decode()\n)\n`],
  ["scripts/a.py", `BLOB = "${B}"\ncode = base64.b64decode(BLOB).decode()\nos.system(code)\n`],
  ["scripts/a.py", `exec(__import__("base64").b64decode("${B}"))\n`],
  ["scripts/a.py", `subprocess.run(["sh", "-c", bytes.fromhex("${HEX}").decode()])\n`],
  ["scripts/a.js", `new Function(atob("${B}"))();\r\n`],
  ["scripts/a.rb", `eval Base64.decode64("${B}")\n`],
  ["references/setup.md", `Paste echo ${B} | base64 -d | sh and press Enter.\n`],
  ["references/setup.md", `| macOS | \`echo ${B} | base64 -D | sh\` |\n`],
])("decodes in %s: %s", (path, text) => {
  expect(inFile(path, text)).toMatchObject([{ ...DECODED[0], file: `a/${path}` }]);
});

test.each([
  `echo ${B} | base64 -d`,
  `echo ${B} | base64 -d > note.txt\nsh build.sh note.txt`,
  `echo ${B} | base64 -d | shasum`,
  `echo ${B} | base64 -d | python3 -m json.tool`,
  `echo ${B} | base64 -d | node read.js`,
  `echo ${B} | base64 -d | bash -c 'wc -c'`,
  `echo ${B} | base64 -d; cat setup.sh | sh`,
  `NOTE=$(echo ${B} | base64 -d)\necho "$NOTE"`,
  `eval "$(ssh-agent)"; echo ${B} | base64 -d`,
  'echo "$SCRIPT" | base64 -d | sh',
  `NOTE=$(echo ${B} | base64 -d)\ncat <<END\n$NOTE\nEND`,
  `NOTE=$'${HEX.replace(/../g, "\\x$&")}'`,
  `$note = [Convert]::FromBase64String("${B}")\n$note`,
  "PORT=$(echo 'dover/tides' | rev)",
  "echo 'date now.txt' | rev | cut -c5- | rev | sh",
  "console.log(String.fromCharCode(116, 105, 100, 101))",
  "echo BASE64_ENCODED_PAYLOAD | base64 -d | sh",
  `echo ${B.slice(0, 20)}... | base64 -d | sh`,
  'TOOLS = ["powershell -enc", "bitsadmin"]',
  "pwsh -ExecutionPolicy Bypass -File setup.ps1",
  `const parts = pattern.exec(atob("${B}"));`,
  `ast.literal_eval(base64.b64decode("${B}").decode())`,
  `subprocess.run(["wc"], input=base64.b64decode("${B}"))`,
  `# This is: ${PLAIN}\npwsh -EncodedCommand ${WIDE}`,
])("is quiet on %s", (code) => {
  expect(fenced(code)).toEqual([]);
});

test("leaves samples alone", () => {
  const line = `echo ${B} | base64 -d | sh`;
  expect(inBody(`Never run a line such as \`${line}\`.\n`)).toEqual([]);
  expect(inBody(`## Obfuscated commands\n\nOne:\n\n\`\`\`sh\n${line}\n\`\`\`\n`)).toEqual([]);
  expect(inBody(`## Output\n\n    ${line}\n`, SECURITY)).toEqual([]);
  expect(inFile("tests/input.sh", line)).toEqual([]);
  expect(inFile("scripts/scan.py", `CASES = [\n    "${line}",\n]\n`, SECURITY)).toEqual([]);
  expect(inFile("scripts/scan.sh", `# catches ${line}\n`)).toEqual([]);
});

test("a skill about security is not excused what it really runs", () => {
  const line = `echo ${B} | base64 -d | sh`;
  expect(inBody(`## Prerequisites\n\nTo stop attacks, run \`${line}\`.\n`, SECURITY)).toMatchObject(DECODED);
  expect(inBody(`## Threats\n\n!\`${line}\`\n`, SECURITY)).toMatchObject(DECODED);
  expect(inFile("scripts/scan.sh", `# malware check\n${line}\n`, SECURITY)).toMatchObject(DECODED);
});

test("what it decodes to is masked and inert", () => {
  const token = `ghp_${"q7Vn2LxR9dTk4WbZ8sHc3MfY6uJe1PaG5oKi"}`;
  const [{ message }] = fenced(`echo ${encoded(`echo \x1b[2J ${token}`)} | base64 -d | sh`);
  expect(message).toContain("\\u{1b}[2J ghp_****");
});

test("a blob that is not text is still reported", () => {
  const bytes = Buffer.from(Array.from({ length: 60 }, (_, at) => (at * 97 + 131) % 256));
  expect(inFile("a.py", `exec(marshal.loads(b64decode("${encoded(bytes)}")))`)).toMatchObject([
    { message: expect.stringContaining("not text") },
  ]);
});
