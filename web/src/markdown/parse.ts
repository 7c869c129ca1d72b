/** Markdown to tokens, in two steps, so that a growing text costs only as much as its unfinished end. */

import { Lexer, type Links, Marked, type Token } from "marked";
import { cjkAddresses, cjkStrong } from "./cjk";
import { blockMaths, inlineMaths } from "./maths";

const { defaults } = new Marked({
  breaks: true,
  extensions: [blockMaths, inlineMaths, cjkStrong],
  tokenizer: {
    ...cjkAddresses,
    // HTML is not recognised at all, so it stays text and the Markdown around it still works.
    html: () => undefined,
    tag: (source) => {
      const raw = /^<br ?\/?>/i.exec(source)?.[0]; // The only way to break a line in a table cell.
      return raw ? { type: "html", raw, text: raw, inLink: false, inRawBlock: false, block: false } : undefined;
    },
    // One tilde is a range (`3~5 or 7~9`), not a strike.
    del: (source) => (source.startsWith("~~") ? false : undefined),
  },
});

export interface Parsed {
  source: string;
  /** Their inline content is left as text, for `parseInline`. */
  blocks: Token[];
  links: Links;
  /** How many blocks no added text can change, and where in the source they end. */
  settled: { count: number; offset: number };
}

const NOTHING: Parsed = { source: "", blocks: [], links: {}, settled: { count: 0, offset: 0 } };

/** If `text` extends what `earlier` was parsed from, its settled blocks are kept as they are. */
export function parseBlocks(text: string, earlier: Parsed = NOTHING): Parsed {
  const source = text.replace(/\r\n?/g, "\n");
  if (source === earlier.source) return earlier;
  const base = source.startsWith(earlier.source) ? earlier : NOTHING;
  const lexer = new Lexer(defaults);
  const fresh = lexer.blockTokens(source.slice(base.settled.offset), []);
  const found = lexer.tokens.links;
  const changed = Object.entries(found).some(([name, link]) => base.links[name]?.href !== link.href);
  return {
    source,
    blocks: [...base.blocks.slice(0, base.settled.count), ...fresh],
    links: changed ? { ...base.links, ...found } : base.links,
    settled: settle(source, fresh, base.settled),
  };
}

/** Settles up to a blank line that two more blocks follow: the last one may yet turn out to extend the one before. */
function settle(source: string, fresh: Token[], from: Parsed["settled"]): Parsed["settled"] {
  const limit = fresh.findLastIndex((block) => block.type !== "space") - 1;
  let settled = from;
  let offset = from.offset;
  for (const [index, block] of fresh.slice(0, Math.max(limit, 0)).entries()) {
    if (!source.startsWith(block.raw, offset) || opensFormula(block, source, offset)) break;
    offset += block.raw.length;
    if (source.startsWith("\n\n", offset - 2)) settled = { count: from.count + index + 1, offset };
  }
  return settled;
}

/** A formula may hold blank lines, so until it closes it looks like several paragraphs. */
function opensFormula(block: Token, source: string, offset: number): boolean {
  const longestFormula = 4000;
  return block.type !== "maths" && source.length - offset < longestFormula && /^ {0,3}(\$\$|\\\[)/m.test(block.raw);
}

export function parseInline(text: string, links: Links): Token[] {
  const lexer = new Lexer(defaults);
  Object.assign(lexer.tokens.links, links);
  return lexer.inlineTokens(text);
}

export function warmUp(): void {
  // Patterns are compiled apart for Latin text and for any other.
  for (const word of ["a", "字"]) {
    const line = `${word} **${word}** *${word}* \`${word}\` [${word}](https://a) $x$`;
    parseBlocks(`# ${line}\n\n- ${line}\n\n1. a\n\n> a\n\n|a|\n|-|\n|a|\n\n\`\`\`\na\n\`\`\`\n\n${line}`);
    parseInline(line, {});
  }
}
