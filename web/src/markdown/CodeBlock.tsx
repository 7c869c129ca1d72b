import { createContext, memo, type ReactNode, startTransition, use, useEffect, useState } from "react";
import { useText } from "../i18n";
import { CopyButton } from "../ui/CopyButton";
import { onDemand } from "../ui/OnDemand";
import { Scrollable } from "../ui/Scrollable";
import { highlight, type Piece } from "./highlight";

/** How many characters are coloured. Past that, code is plain. */
export const LIMITS = { growing: 4_000, whole: 100_000 };

const CHUNK_LINES = 40;

/** Cuts code into runs of lines, so that the browser lays out only those that are new or in view. */
function inChunks(pieces: Piece[]): { lines: number; pieces: Piece[] }[] {
  const chunks: ReturnType<typeof inChunks> = [];
  for (const [text, className] of pieces) {
    for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      let chunk = chunks.at(-1);
      if (!chunk || chunk.lines === CHUNK_LINES) {
        chunk = { lines: 0, pieces: [] };
        chunks.push(chunk);
      }
      const last = chunk.pieces.at(-1);
      if (last?.[1] === className) last[0] += line;
      else chunk.pieces.push([line, className]);
      if (line.endsWith("\n")) chunk.lines++;
    }
  }
  return chunks;
}

export const Lines = memo(function Lines({ pieces }: { pieces: Piece[] }) {
  return inChunks(pieces).map((chunk, index) => (
    <span
      key={index}
      className={`block w-max ${chunk.lines === CHUNK_LINES ? "[content-visibility:auto]" : ""}`}
      style={{ containIntrinsicHeight: `${CHUNK_LINES}lh` }}
    >
      {chunk.pieces.map(([text, className], at) =>
        className ? (
          <span key={at} className={className}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </span>
  ));
});

interface Props {
  code: string;
  language: string;
  growing: boolean;
}

/** What a diagram shows until its own code has loaded. */
const Plain = createContext<ReactNode>(null);
const Meanwhile = () => use(Plain);
const Diagram = onDemand(() => import("./Diagram"), <Meanwhile />);
const Preview = onDemand(() => import("./Preview"));

export function CodeBlock({ code, language, growing }: Props) {
  const name = language.toLowerCase();
  const isSvg = name === "svg" || (/^(xml|html)?$/.test(name) && /^\s*(<\?xml[^>]*>\s*)?<svg[\s>]/.test(code));
  const kind = isSvg ? "svg" : /^x?html?$/.test(name) ? "html" : undefined;
  const source = <Source code={code} language={language} growing={growing} />;
  const plain = (
    <Card code={code} language={language} tools={kind && !growing && <Preview code={code} kind={kind} />}>
      {source}
    </Card>
  );
  if (name !== "mermaid" || growing) return plain;
  return (
    <Plain value={plain}>
      <Diagram code={code}>{source}</Diagram>
    </Plain>
  );
}

export function Card({
  code,
  language,
  tools,
  children,
}: Omit<Props, "growing"> & Record<"tools" | "children", ReactNode>) {
  const t = useText();
  return (
    <div className="overflow-hidden rounded-xl border bg-panel">
      <div className="flex items-center pt-1 pr-1 pl-4 text-xs text-muted">
        <span className="mr-auto truncate">{language}</span>
        {tools}
        <CopyButton text={code} label={t.markdown.copyCode} />
      </div>
      {children}
    </div>
  );
}

function Source({ code, language, growing }: Props) {
  const [coloured, setColoured] = useState<{ head: string; pieces: Piece[] }>();
  // Only whole lines are coloured, and the last one is whole once the block has stopped growing.
  const lines = growing ? code : `${code}\n`;
  const head = lines.slice(0, lines.lastIndexOf("\n", growing ? LIMITS.growing : LIMITS.whole) + 1);
  useEffect(() => {
    if (!language || !head) return;
    highlight(head, language).then((pieces) => pieces && startTransition(() => setColoured({ head, pieces })));
  }, [head, language]);
  const ready = coloured && lines.startsWith(coloured.head) ? coloured : undefined;
  return (
    <Scrollable>
      <pre className="w-max px-4 pb-3.5 text-code">
        <code>
          {ready && <Lines pieces={ready.pieces} />}
          <Lines pieces={[[lines.slice(ready?.head.length ?? 0), ""]]} />
        </code>
      </pre>
    </Scrollable>
  );
}
