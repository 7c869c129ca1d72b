/** The words of the interface, in the user's language. English defines the keys that every catalogue must have. */

import { preference } from "../ui/preference";
import { type Catalogue, en } from "./en";
import { zh } from "./zh";

const browsers = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag === "en" || tag === "zh");

export const language = preference("language", ["system", "en", "zh"]);

/** Makes the hook for a set of words. A screen that is loaded on demand has its own set, which comes with it. */
export function translated<Words>(en: Words, zh: NoInfer<Words>, _ja?: NoInfer<Words>): () => Words {
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once for each set, as its module loads
  return function useWords() {
    const chosen = language.useValue();
    return (chosen === "system" ? browsers : chosen) === "zh" ? zh : en;
  };
}

export const useText = translated(en, zh);

/** The entry for a name that the server gave, which may be newer than this page. */
export function lookUp<T>(known: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(known, name) ? known[name] : undefined;
}

type Explanations<Kind extends string = string> = Record<Kind, [headline: string, wayOut: string]>;
const added: Record<Catalogue["language"], Explanations> = { en: {}, zh: {} };

/** For the errors that only a screen loaded on demand can meet. */
export function addErrors<Kind extends string>(
  en: Explanations<Kind>,
  zh: Explanations<NoInfer<Kind>>,
  _ja?: Explanations<NoInfer<Kind>>,
): void {
  Object.assign(added.en, en);
  Object.assign(added.zh, zh);
}

/** The headline and the way out for a kind of error. */
export function explain(t: Catalogue, kind: string): [string, string] {
  return lookUp(t.errors, kind) ?? lookUp(added[t.language], kind) ?? t.errors.internal;
}

export type { Catalogue };
