import { compareText } from "../../base/text/wording.ts";
import { isMarkdownPath } from "../../skill/facts/markdown/markdown.ts";
import { dirname } from "../../skill/paths.ts";
import type { TextFile } from "../../skill/text-file.ts";
import type { Audit, Audited, Place } from "./capability.ts";
import { declaredIn } from "./declared/all.ts";
import type { Declared } from "./declared/declared.ts";
import { effectsIn } from "./effects/effects.ts";
import { commandPassage, filePassage, lineAfter } from "./effects/passage.ts";
import { filesStartedBy, filesUsedBy, missingScripts, packageScriptsOf } from "./follow.ts";
import { binaryHit, hiddenIn, legible } from "./hidden.ts";
import { Ledger } from "./ledger.ts";
import { type Role, Scope, type Target } from "./scope.ts";

/** A command has lost its quotes and escapes, so a place in it is found again by the words there. */
function offsetIn({ file, span }: Declared, command: string, at: number): number {
  const words = lineAfter(command, at)
    .slice(0, 30)
    .split(/["'\\]/, 1)[0] as string;
  return span.start + Math.max(0, file.text.slice(span.start, span.end).indexOf(words));
}

/** Lists what is declared, and returns the files that it starts, each with what starts it. */
function addDeclared(scope: Scope, ledger: Ledger): Map<string, Place> {
  const started = new Map<string, Place>();
  for (const declared of declaredIn(scope)) {
    const { file, span, command, base = dirname(file.path) } = declared;
    const cause = { automatic: command !== undefined || declared.topic === "hook" };
    ledger.add(file, { ...declared, at: span.start }, cause);
    if (!command) continue;
    const bases = [...new Set([...scope.upFrom(base), ...scope.upFrom(dirname(file.path))])];
    for (const text of [command, ...packageScriptsOf(scope, command, bases)]) {
      for (const hit of effectsIn(commandPassage(text))) {
        const shown = hit.text ?? (text === command ? declared.text : text);
        ledger.add(file, { ...hit, at: offsetIn(declared, text, hit.at), text: shown }, cause);
      }
      for (const path of filesStartedBy(scope, text, bases, true)) {
        if (!started.has(path)) started.set(path, ledger.placeOf(file, span.start));
      }
    }
    for (const path of missingScripts(scope, command, bases)) {
      const text = `it starts ${path}, which is not here`;
      ledger.add(file, { topic: "unread", subject: "missing script", at: span.start, text }, cause);
    }
  }
  return started;
}

/** Returns what of the file could be read. */
function addFile(ledger: Ledger, file: TextFile, startedBy: Place | undefined): TextFile {
  const cause = { automatic: startedBy !== undefined, startedBy };
  if (file.problem) ledger.add(file, { topic: "unread", subject: "not read", at: 0, text: file.problem }, cause);
  else if (file.encoding === "binary") ledger.add(file, binaryHit(file, cause.automatic), cause);
  const read = legible(file, cause.automatic);
  for (const hit of effectsIn(filePassage(read, cause.automatic))) ledger.add(read, hit, cause);
  if (file.encoding !== "binary" || isMarkdownPath(file.path))
    for (const hit of hiddenIn(read)) ledger.add(read, hit, cause);
  return read;
}

function auditTarget(target: Target, cwd: string): { ledger: Ledger; audited: Audited } {
  const scope = new Scope(target);
  const ledger = new Ledger(scope, cwd);
  const { files, gaps } = scope.listing;
  const started = addDeclared(scope, ledger);
  // The map grows as it is read, so a script's own scripts are followed too.
  for (const [path, startedBy] of started) {
    const file = addFile(ledger, scope.open(path), startedBy);
    for (const next of filesUsedBy(scope, file)) if (!started.has(next)) started.set(next, startedBy);
  }
  for (const path of files) if (!started.has(path)) addFile(ledger, scope.open(path), undefined);
  for (const gap of gaps) ledger.add(gap.path, gap);
  if (target.problem) ledger.add(scope.root, { topic: "unread", subject: "not read", at: 0, text: target.problem });

  const count = (role: Role): number => [...scope.roles.values()].filter((one) => one === role).length;
  const parts = { skills: count("skills"), commands: count("commands"), agents: count("agents") };
  return {
    ledger,
    audited: { path: ledger.show(scope.root), plugins: scope.plugins.size, ...parts, files: files.length },
  };
}

/** Without repeats, which targets that overlap give. */
function inOrder<Item extends Place>(items: readonly Item[], mayRepeat: boolean): Item[] {
  const distinct = mayRepeat ? new Map(items.map((item) => [JSON.stringify(item), item])).values() : items;
  return [...distinct].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
}

/** Reads the targets and nothing else: no config, no baseline and no ignore file. Paths are given from `cwd`. */
export function audit(targets: readonly Target[], cwd: string): Audit {
  const results = targets.map((target) => auditTarget(target, cwd));
  const mayRepeat = targets.length > 1;
  return {
    audited: results.map(({ audited }) => audited),
    capabilities: inOrder(
      results.flatMap(({ ledger }) => ledger.capabilities),
      mayRepeat,
    ),
    mentions: inOrder(
      results.flatMap(({ ledger }) => ledger.mentions),
      mayRepeat,
    ),
  };
}
