import { useState } from "react";
import { useText } from "../../i18n";
import { Button } from "../../ui/Button";
import { Verbatim } from "../../ui/Verbatim";
import type { DiffLine } from "./unified";

/** How many lines to show at first where the diff is what the user came for. */
export const LONG_DIFF = 500;
const LOOKS = {
  file: { row: "my-1.5 bg-panel py-1 font-semibold first:-mt-1.5", sign: "", colour: "" },
  added: { row: "bg-success/11", sign: "+", colour: "text-success" },
  removed: { row: "bg-danger/10", sign: "−", colour: "text-danger" },
  same: { row: "", sign: "", colour: "" },
  gap: { row: "bg-panel", sign: "⋯", colour: "text-muted" },
  note: { row: "text-muted italic", sign: "", colour: "" },
};

/** Long lines wrap, so that nothing is out of sight. With `fold`, only so many lines are shown until asked. */
export function Diff({ lines, fold }: { lines: DiffLine[]; fold?: number }) {
  const t = useText();
  const [unfolded, setUnfolded] = useState(false);
  const shown = fold && !unfolded ? lines.slice(0, fold) : lines;
  return (
    <div>
      <div className="py-1.5 font-mono text-code [tab-size:4]">
        {shown.map(({ kind, text, number }, index) => (
          <div key={index} data-line={kind} className={`flex ${LOOKS[kind].row}`}>
            <span className="min-w-10 shrink-0 pl-1 text-right text-muted select-none">{number}</span>
            <span className={`w-7 shrink-0 text-center select-none ${LOOKS[kind].colour}`}>{LOOKS[kind].sign}</span>
            <span className="min-w-0 pr-3 wrap-anywhere whitespace-pre-wrap">
              <Verbatim text={text} />
            </span>
          </div>
        ))}
      </div>
      {shown.length < lines.length && (
        <Button
          small
          variant="quiet"
          aria-expanded={false}
          onClick={() => setUnfolded(true)}
          className="w-full rounded-none border-t -outline-offset-2"
        >
          {t.tools.showLines(lines.length)}
        </Button>
      )}
    </div>
  );
}

export function DiffCounts({ lines }: { lines: DiffLine[] }) {
  const count = (kind: DiffLine["kind"]) => lines.filter((line) => line.kind === kind).length;
  return <Counts added={count("added")} removed={count("removed")} />;
}

export function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="shrink-0 space-x-1.5 font-mono text-xs">
      <span className="text-success">+{added}</span>
      <span className="text-danger">−{removed}</span>
    </span>
  );
}
