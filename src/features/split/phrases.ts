import type { Role } from "../../analysis/split/roles.ts";
import { fact } from "../../base/fact.ts";
import { wordSet } from "../../base/text/collections.ts";
import { isEnglish } from "../../base/text/language.ts";
import { markdown } from "../../skill/facts/markdown/markdown.ts";
import type { TextFile } from "../../skill/text-file.ts";

/** A pointer's sentences. `TITLE` is the section's, `FILE` its link, and `LIST` its subsections or the files that it names. */
export type Phrases = Partial<Record<Role, string>> & {
  readonly topic: string;
  /** For what every task needs. */
  readonly workflow: string;
  readonly covers: string;
  readonly names: string;
};

const ENGLISH: Phrases = {
  topic: 'When the task involves "TITLE", read FILE.',
  lookup: 'When you need "TITLE", read FILE.',
  trouble: "When something goes wrong, read FILE.",
  examples: "When you need an example, read FILE.",
  guide: "Before you start, read FILE.",
  step: "When you reach this point, read FILE and follow it.",
  workflow: "Before you start, read FILE and follow it.",
  covers: "It covers: LIST.",
  names: "It refers to LIST.",
};

/** For a language that has no phrases here: the author's own words, and signs. */
const WORDLESS: Phrases = { topic: "TITLE → FILE", workflow: "TITLE → FILE", covers: "(LIST)", names: "→ LIST" };

function phrases(topic: string, workflow: string, covers: string, names: string): Phrases {
  return { topic, workflow, covers, names };
}

/** The first whose letters are more than a few. Japanese and Korean also use Chinese ones. */
const BY_SCRIPT: readonly (readonly [RegExp, Phrases])[] = [
  [
    /[\u3040-\u30ff]/g,
    phrases(
      "「TITLE」が必要なときは、FILE を読んでください。",
      "先へ進む前に FILE を読み、それに従ってください。",
      "内容：LIST。",
      "参照先：LIST。",
    ),
  ],
  [
    /[\uac00-\ud7af]/g,
    phrases(
      '"TITLE" 내용이 필요할 때 FILE 파일을 읽으세요.',
      "계속하기 전에 FILE 파일을 읽고 따르세요.",
      "내용: LIST.",
      "참조: LIST.",
    ),
  ],
  [
    /[這個為們時與說請將對應檔會於]/g,
    phrases("需要「TITLE」時，請閱讀 FILE。", "繼續之前，請閱讀並遵循 FILE。", "內容：LIST。", "其中提到：LIST。"),
  ],
  [
    /[\u4e00-\u9fff]{4}/g,
    phrases("需要“TITLE”时，请阅读 FILE。", "继续之前，请阅读并遵循 FILE。", "内容：LIST。", "其中提到：LIST。"),
  ],
  [
    /[ыэ]/g,
    phrases(
      "Когда нужен раздел «TITLE», прочитайте FILE.",
      "Прежде чем продолжить, прочитайте FILE и следуйте ему.",
      "Содержание: LIST.",
      "Ссылки: LIST.",
    ),
  ],
];

const BY_WORDS: readonly (readonly [ReadonlySet<string>, Phrases])[] = [
  [
    wordSet("el los las y cuando con una"),
    phrases(
      "Cuando necesites «TITLE», lee FILE.",
      "Antes de continuar, lee FILE y síguelo.",
      "Contenido: LIST.",
      "Remite a LIST.",
    ),
  ],
  [
    wordSet("não uma em dos com ao os"),
    phrases(
      'Quando precisar de "TITLE", leia FILE.',
      "Antes de continuar, leia e siga FILE.",
      "Conteúdo: LIST.",
      "Remete a LIST.",
    ),
  ],
  [
    wordSet("les une pour est dans avec et"),
    phrases(
      "Quand la tâche porte sur « TITLE », lisez FILE.",
      "Avant de continuer, lisez et suivez FILE.",
      "Contenu : LIST.",
      "Renvoie à LIST.",
    ),
  ],
  [
    wordSet("und mit für ist nicht wenn eine"),
    phrases(
      "Wenn es um „TITLE“ geht, lies FILE.",
      "Bevor du fortfährst, lies und befolge FILE.",
      "Inhalt: LIST.",
      "Verweist auf LIST.",
    ),
  ],
  [
    wordSet("il che della di per gli è"),
    phrases(
      "Quando serve «TITLE», leggi FILE.",
      "Prima di continuare, leggi e segui FILE.",
      "Contenuto: LIST.",
      "Rimanda a LIST.",
    ),
  ],
];

/** In the language of the file's prose. */
export const phrasesFor = fact((file: TextFile): Phrases => {
  const prose = markdown(file)
    .all("text")
    .map(({ value }) => value)
    .join(" ");
  const words = prose.toLowerCase().match(/\p{L}+/gu) ?? [];
  const byScript = BY_SCRIPT.find(([letters]) => (prose.match(letters)?.length ?? 0) * 200 > prose.length)?.[1];
  const countOf = (small: ReadonlySet<string>): number => words.filter((word) => small.has(word)).length;
  const english = countOf(wordSet("the and of to for with when"));
  if (english * 20 > words.length) return ENGLISH;
  if (byScript) return byScript;
  const [small, byWords] = BY_WORDS.reduce((best, one) => (countOf(one[0]) > countOf(best[0]) ? one : best));
  if (countOf(small) > english && countOf(small) * 40 > words.length) return byWords;
  // Terse English, such as a table of names, has few small words but no other letters.
  const foreign = words.filter((word) => /[^a-z]/.test(word)).length;
  return isEnglish(prose) || english * 50 > words.length || (foreign === 0 && english > 0) ? ENGLISH : WORDLESS;
});
