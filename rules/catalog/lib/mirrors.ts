import { detached } from "../../../src/analysis/catalog/card.ts";
import { keyedFact } from "../../../src/base/fact.ts";
import { fingerprintOf } from "../../../src/base/text/hash.ts";
import { withLineFeeds } from "../../../src/base/text/span.ts";
import {
  excerpt,
  isEnglish,
  isMarkdownPath,
  maskSecrets,
  type Place,
  placeOf,
  type Skill,
  type TextFile,
} from "../../../src/kit.ts";
import { frontmatterOf } from "../../../src/skill/facts/frontmatter.ts";
import { markdown } from "../../../src/skill/facts/markdown/markdown.ts";
import { isOwnFile } from "../../../src/skill/facts/text-files.ts";
import { child } from "../../../src/skill/paths.ts";
import type { Repo } from "../../../src/skill/repo.ts";
import { type Difference, driftBetween } from "./drift.ts";

/** How one copy differs from another. Plain data. */
export interface Drift {
  /** The other copy's folder, and the same from the project. */
  readonly other: string;
  readonly otherShown: string;
  /** The fingerprint of the other copy's document, as it was when compared. */
  readonly otherText: string;
  readonly count: number;
  /** The first difference. */
  readonly place: Place;
  readonly otherPlace: Place;
  readonly ours: string;
  readonly theirs: string;
}

export interface Mirror {
  /** The folder of the copy that the others are compared with. */
  readonly first: string;
  /** The fingerprints of its documents. */
  readonly texts: readonly string[];
  readonly drift: Drift | undefined;
}

const IN_HOST_FOLDER = /^(.*)\/(\.[\w-]+\/skills?)\/(.+)$/;
/** Copies are mostly made from these. */
const ORIGINALS = [".claude/skills", ".agents/skills"];
const NOT_INSTRUCTIONS = /^(?:evals?|tests?)\/|(?:^|\/)(?:readme|changelog|licen[cs]e|notice)\b[^/]*$/i;
/** Copies that share less than this, and are described differently, were written apart. */
const LEAST_SHARED = 0.5;
const START = { start: 0, end: 0 };
/** A longer text that names another copy has instructions of its own too. */
const LONGEST_POINTER = 2500;

/** Any host's, known to us or not. */
const skillsFoldersIn = keyedFact((repo: Repo, base: string): string[] => {
  const tops = repo.list(base).filter(({ name, kind }) => kind !== "file" && /^\.[\w-]+$/.test(name));
  const folders = tops.flatMap(({ name }) => [`${name}/skills`, `${name}/skill`]);
  const present = folders.filter((folder) => repo.stat(child(base, folder))?.kind === "folder");
  return [...new Set([...ORIGINALS.filter((folder) => present.includes(folder)), ...present])];
});

function bodyOf(file: TextFile): string {
  return withLineFeeds(file.text.slice(frontmatterOf(file).block?.bodyStart ?? 0)).trim();
}

/** It has no instructions of its own to drift: it is no skill, or only sends the agent to another copy. */
function isStandIn(file: TextFile, own: string, name: string): boolean {
  if (file.problem || !frontmatterOf(file).block) return true;
  const text = bodyOf(file);
  return text === "" || (text.length < LONGEST_POINTER && text.replaceAll(own, "").includes(`/${name}/SKILL.md`));
}

function compare(ours: TextFile, theirs: TextFile, name: string): Difference[] {
  const [our, their] = [bodyOf(ours), bodyOf(theirs)];
  if (our === their || theirs.problem || markdown(ours).problem || markdown(theirs).problem) return [];
  // A flattened link has a rule of its own.
  if (![our, their].every((text) => /\s/.test(text)) || isEnglish(our) !== isEnglish(their)) return [];
  const { drift, shared } = driftBetween(ours, theirs, name);
  const [said, theySaid] = [ours, theirs].map((file) => frontmatterOf(file).fields.get("description")?.text.trim());
  return shared >= LEAST_SHARED || said === theySaid ? drift : [];
}

function driftFrom(skill: Skill, documents: TextFile[], other: string, otherShown: string): Drift | undefined {
  for (const ours of documents) {
    const theirs = skill.repo.open(other + ours.path.slice(skill.dir.length));
    const drift = compare(ours, theirs, skill.folder);
    const first = drift.find((one) => one.ours.length > 0 && one.theirs.length > 0) ?? drift[0];
    if (!first) continue;
    // A copy that git ignores is made on this machine, and is renewed with the next sync.
    if (skill.repo.local.isIgnored(theirs.path)) return undefined;
    const [our = "", their = ""] = [first.ours, first.theirs].map(([one]) => one?.text ?? "");
    // Quoted from just before where they part.
    let parting = 0;
    while (parting < our.length && our[parting] === their[parting]) parting++;
    const from = parting < 50 ? 0 : our.lastIndexOf(" ", parting - 20) + 1;
    const quote = (text: string): string =>
      detached((from > 0 ? "…" : "") + excerpt(maskSecrets(text).slice(from), 80));
    return {
      other,
      otherShown,
      otherText: fingerprintOf(theirs.text),
      count: drift.length,
      place: placeOf(ours, first.at[0] ?? START),
      otherPlace: placeOf(theirs, first.at[1] ?? START),
      ours: quote(our),
      theirs: quote(their),
    };
  }
  return undefined;
}

/** Undefined for a skill that has no copy in another host's folder. It reads the copies itself, checked or not. */
export function mirrorOf(skill: Skill): Mirror | undefined {
  const { repo, dir, folder: name } = skill;
  const [, base, , below] = (dir.includes("/.") && IN_HOST_FOLDER.exec(dir)) || [];
  const folders = base === undefined ? [] : skillsFoldersIn(repo, base || "/");
  if (folders.length < 2 || skill.location.entryName !== "SKILL.md") return undefined;
  const real = repo.realPath(skill.entry.path);
  const copies = folders
    .map((folder) => ({ shown: `${folder}/${below}`, dir: `${base}/${folder}/${below}` }))
    .filter((copy) => {
      const entry = child(copy.dir, "SKILL.md");
      if (copy.dir === dir) return !isStandIn(skill.entry, copy.shown, name);
      const there = repo.realPath(entry);
      return there !== undefined && there !== real && !isStandIn(repo.open(entry), copy.shown, name);
    });
  const [first, ...rest] = copies;
  if (!first || rest.length === 0 || !copies.some((copy) => copy.dir === dir)) return undefined;

  const documents = [...skill.bundle.files.keys()]
    .filter(
      (path) => path !== "SKILL.md" && isMarkdownPath(path) && !NOT_INSTRUCTIONS.test(path) && isOwnFile(skill, path),
    )
    .flatMap((path) => skill.open(path) ?? [])
    .filter(({ problem }) => !problem);
  documents.unshift(skill.entry);
  let drift: Drift | undefined;
  // Each is compared with the first alone, so that the work grows only as the copies do.
  for (const copy of first.dir === dir ? rest : [first]) drift ??= driftFrom(skill, documents, copy.dir, copy.shown);
  return {
    first: repo.realPath(first.dir) ?? first.dir,
    texts: documents.map(({ text }) => fingerprintOf(text)),
    drift,
  };
}
