/** Turns a reply into what is worth saying, and cuts that between sentences. */

const FIRST = 150;
const LONGEST = 1200;

export function spoken(markdown: string): string {
  return markdown
    .replace(/^[ \t>]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t>]*\1|(?![\s\S]))/gm, "")
    .replace(/!?\[([^[\]\n]*)\]\([^)\n]*\)/g, "$1")
    .replace(/<?https?:\/\/([\w.-]+)[!-~]*/g, "$1")
    .replace(/^[ \t|:*_=-]+$/gm, "")
    .replace(/^[ \t>]*(#+ |[-*+] (\[[ x]\] )?|\| ?)?/gm, "")
    .replace(/ ?\| ?(\n|$)?/g, (_, end) => end ?? ", ")
    .replace(/\*\*|~~|`|\*(?=\S)([^*\n]+)\*/g, "$1")
    .replace(/\n{2,}/g, "\n")
    .trim();
}

/** Each may be twice as long as the one before, which plays while it is made. */
export function piecesOf(text: string): string[] {
  const pieces = [""];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text)) {
    for (const part of segment.match(new RegExp(`.{1,${LONGEST}}`, "gsu")) ?? []) {
      const room = Math.min(LONGEST, FIRST * 2 ** (pieces.length - 1));
      const last = pieces.pop() ?? "";
      pieces.push(...(last && last.length + part.length > room ? [last, part] : [last + part]));
    }
  }
  return pieces.map((each) => each.trim()).filter((each) => /[\p{L}\p{N}]/u.test(each));
}
