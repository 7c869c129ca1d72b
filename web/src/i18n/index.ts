/** The words of the interface, in the user's language. English defines the keys that every catalogue must have. */

import { useSyncExternalStore } from "react";
import { preference } from "../ui/preference";
import { type Catalogue, en } from "./en";

type Language = Catalogue["language"];

/** Only English comes with the first page. `earlyChoices` in tooling/plugins.ts has another fetched beside it. */
const CATALOGUES = {
  en: async () => en,
  zh: async () => (await import("./zh")).zh,
  ja: async () => (await import("./ja")).ja,
};
const browsers = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag && tag in CATALOGUES);

export const language = preference("language", ["system", "en", "zh", "ja"]);

let shown = en;
const listeners = new Set<() => void>();
const wanted = () => (language.get() === "system" ? (browsers ?? "en") : language.get()) as Language;

/** Settles once the chosen language is shown. If its words cannot be fetched, the page stays wholly as it is. */
export async function showLanguage(): Promise<void> {
  const words = await CATALOGUES[wanted()]().catch(() => shown);
  if (words.language !== wanted()) return;
  shown = words;
  for (const listener of listeners) listener();
}
language.subscribe(showLanguage);

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** For code outside a component. */
export const shownText = () => shown;
export const useText = () => useSyncExternalStore(subscribe, shownText);

/** Makes the hook for a set of words. A screen that is loaded on demand has its own set, which comes with it. */
export function translated<Words>(en: Words, zh: NoInfer<Words>, ja: NoInfer<Words>): () => Words {
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each set, as its module loads
  return function useWords() {
    return { en, zh, ja }[useText().language];
  };
}

/** The entry for a name that the server gave, which may be newer than this page. */
export function lookUp<T>(known: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(known, name) ? known[name] : undefined;
}

type Explanations<Kind extends string = string> = Record<Kind, [headline: string, wayOut: string]>;
const added: Record<Language, Explanations> = { en: {}, zh: {}, ja: {} };

/** For the errors that only a screen loaded on demand can meet. */
export function addErrors<Kind extends string>(
  en: Explanations<Kind>,
  zh: Explanations<NoInfer<Kind>>,
  ja: Explanations<NoInfer<Kind>>,
): void {
  Object.assign(added.en, en);
  Object.assign(added.zh, zh);
  Object.assign(added.ja, ja);
}

/** The headline and the way out for a kind of error. */
export function explain(t: Catalogue, kind: string): [string, string] {
  return lookUp(t.errors, kind) ?? lookUp(added[t.language], kind) ?? t.errors.internal;
}

export type { Catalogue };
