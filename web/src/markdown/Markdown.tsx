/** The one Markdown renderer. A block that has not changed is neither parsed nor drawn again. */

import type { MarkedToken, Token, Tokens } from "marked";
import { memo, useRef, useState } from "react";
import { Boundary } from "../ui/Boundary";
import { Scrollable } from "../ui/Scrollable";
import { CodeBlock } from "./CodeBlock";
import { Formula } from "./Formula";
import { Inline, LinkDefinitions } from "./Inline";
import { type Parsed, parseBlocks } from "./parse";

interface Props {
  text: string;
  /** More text may follow. */
  streaming?: boolean;
}

export const Markdown = memo(function Markdown(props: Props) {
  const [streamed] = useState(props.streaming);
  return (
    <div className={streamed ? "markdown streamed" : "markdown"}>
      <Boundary fallback={<p className="whitespace-pre-wrap">{props.text}</p>}>
        <Document {...props} />
      </Boundary>
    </div>
  );
});

function Document({ text, streaming = false }: Props) {
  const parsed = useRef<Parsed>(undefined);
  parsed.current = parseBlocks(text, parsed.current);
  return <LinkDefinitions value={parsed.current.links}>{blocks(parsed.current.blocks, streaming)}</LinkDefinitions>;
}

function blocks(tokens: Token[], growing: boolean) {
  return tokens.map((token, index) =>
    token.type === "space" ? null : (
      <Block key={index} token={token} growing={growing && index === tokens.length - 1} />
    ),
  );
}

interface BlockProps {
  token: Token;
  growing: boolean;
}

const Block = memo(
  function Block({ token: any, growing }: BlockProps) {
    if (any.type === "maths") return <Formula tex={any.text} display />;
    const token = any as MarkedToken;
    switch (token.type) {
      case "paragraph":
        return (
          <p>
            <Inline text={token.text} />
          </p>
        );
      case "text":
        return <Inline text={token.text} />;
      case "heading": {
        const Heading = `h${Math.min(token.depth + 1, 6)}` as "h2"; // The page's own title is the h1.
        return (
          <Heading>
            <Inline text={token.text} />
          </Heading>
        );
      }
      case "code":
        return <CodeBlock code={token.text} language={token.lang?.split(/[\s:]/)[0] ?? ""} growing={growing} />;
      case "blockquote":
        return <blockquote>{blocks(token.tokens, growing)}</blockquote>;
      case "list": {
        const items = blocks(token.items, growing);
        return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
      }
      case "list_item":
        return (
          <li className={token.task ? "task" : undefined}>
            {token.task && <input type="checkbox" aria-label={token.text} checked={token.checked} disabled />}
            {blocks(token.task ? token.tokens.map(withoutBox) : token.tokens, growing)}
          </li>
        );
      case "table":
        return <Table table={token} />;
      case "hr":
        return <hr />;
      default:
        return null;
    }
  },
  (a, b) => a.growing === b.growing && (a.token === b.token || signature(a.token) === signature(b.token)),
);

/** In a list with blank lines, marked leaves a task's `[x]` in the text of its first paragraph. */
function withoutBox(token: Token, index: number): Token {
  return index === 0 && "text" in token ? { ...token, text: token.text.replace(/^\[[ xX]\]\s+/, "") } : token;
}

function signature(token: Token): string {
  return `${token.type} ${"loose" in token && token.loose} ${token.raw}`;
}

function Table({ table }: { table: Tokens.Table }) {
  return (
    <Scrollable className="rounded-xl border">
      <table>
        <thead>
          <Row cells={table.header} />
        </thead>
        <tbody>
          {table.rows.map((cells, index) => (
            <Row key={index} cells={cells} />
          ))}
        </tbody>
      </table>
    </Scrollable>
  );
}

const Row = memo(
  function Row({ cells }: { cells: Tokens.TableCell[] }) {
    return (
      <tr>
        {cells.map(({ header, align, text }, index) => {
          const Cell = header ? "th" : "td";
          return (
            <Cell key={index} style={{ textAlign: align ?? "start" }}>
              <Inline text={text} />
            </Cell>
          );
        })}
      </tr>
    );
  },
  ({ cells: a }, { cells: b }) =>
    a.length === b.length && a.every((cell, index) => cell.text === b[index]?.text && cell.align === b[index].align),
);
