const plain = (text: string) => text.normalize("NFKC").toLowerCase().replaceAll("_", " ");

/** Whether each word of a search is somewhere in the texts, whatever its case or width. */
export function matches(search: string, texts: readonly (string | undefined)[]): boolean {
  const all = plain(texts.join("\n"));
  return search.split(/\s+/).every((word) => all.includes(plain(word)));
}
