/** No entry of any set of words is left in the wrong language. */

import { expect, test, vi } from "vitest";
import { en } from "./en";
import { ja } from "./ja";
import { zh } from "./zh";

const sets = vi.hoisted(() => [] as unknown[][]);
vi.mock("./index", async (original) => {
  const note = (...set: unknown[]) => void sets.push(set);
  return { ...(await original<object>()), translated: note, addErrors: note };
});
import.meta.glob(["./*.ts", "!./*.test.ts"], { eager: true });
sets.push([en, zh, ja]);

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const HAN = /\p{sc=Han}/gu;
/** Written alike in every language. */
const NAMES =
  /\b(Yuba|Stripe|Alipay|NiuTrans|Webhook|[Tt]oken|JSON|YAML|TOML|HTML|SVG|PDF|Markdown|Mermaid|ChatGPT|Claude|Open WebUI|Word|Excel|PowerPoint|ID|CN)\b|\.env/g;
const NOT_WORDS = /^\.(locale|language|settings\.languages\.(en|zh|ja))$/;

/** Japanese has no use for a character that Shift JIS lacks, as it lacks most that only Chinese has. */
const pairs = Array.from({ length: 0x6a00 }, (_, index) => [0x81 + (index >> 8), index & 255, 10]);
const JAPANESE = new Set(new TextDecoder("shift_jis").decode(Uint8Array.from(pairs.flat())));

function entries(words: unknown, path = ""): [path: string, text: string][] {
  if (typeof words === "string") return NOT_WORDS.test(path) ? [] : [[path, words]];
  if (typeof words === "function") return entries(words(...Array(4).fill(["2"])), path);
  return Object.entries(words ?? {}).flatMap(([name, inner]) => entries(inner, `${path}.${name}`));
}

function wrong(language: number, isWrong: (text: string) => boolean) {
  return sets.flatMap((set) => entries(set[language])).filter(([, text]) => isWrong(text));
}

const hasHan = (text: string) => text.match(HAN) !== null;
const isEnglish = (text: string) =>
  /[a-z]+ [a-z]+ [a-z]+ [a-z]+/.test(text) ||
  (!hasHan(text) && !KANA.test(text) && /[a-z]{2}/i.test(text.replace(NAMES, "")));

test("the sets of every screen are found, each in three languages", () => {
  expect(sets.length).toBeGreaterThan(12);
  for (const [english, ...others] of sets) {
    const paths = entries(english).map(([path]) => path);
    expect(others).toHaveLength(2);
    for (const other of others) expect(entries(other).map(([path]) => path)).toEqual(expect.arrayContaining(paths));
  }
});

test("English has no Chinese or Japanese", () => {
  expect(wrong(0, (text) => hasHan(text) || KANA.test(text))).toEqual([]);
});

test("Chinese has no English or Japanese", () => {
  expect(wrong(1, (text) => isEnglish(text) || KANA.test(text))).toEqual([]);
});

test("Japanese has no English or Chinese", () => {
  const isChinese = (text: string) =>
    text.match(HAN)?.some((each) => !JAPANESE.has(each)) || (/[，。]/.test(text) && !KANA.test(text));
  expect(wrong(2, (text) => isEnglish(text) || isChinese(text))).toEqual([]);
});
