/** One line for a tool call, which unfolds to its arguments and result. An edit starts unfolded, with its diff. */

import { Check, ChevronRight, Download, Paperclip } from "lucide-react";
import { memo, useMemo, useState } from "react";
import { api } from "../../api/routes";
import type { Of } from "../../api/types";
import { useText } from "../../i18n";
import { bytes } from "../../i18n/figures";
import { Scrollable } from "../../ui/Scrollable";
import { Spinner } from "../../ui/Spinner";
import { Verbatim } from "../../ui/Verbatim";
import { PinButton } from "../Pin";
import { progressOf, Todos } from "../Todos";
import { Arguments } from "./Arguments";
import { lookOf, summaryOf, withPurpose } from "./catalogue";
import { Diff, DiffCounts } from "./Diff";
import { Purpose } from "./Purpose";
import { parseDiff } from "./unified";

type State = Of<"tool_finished">["outcome"] | "running" | "pending" | "abandoned";

/** So many characters of the subject fit on the card's line, even on a phone. */
const ALWAYS_FITS = 16;
const FOLDED_LINES = 30;

interface Props {
  call: Of<"tool_call">;
  result?: Of<"tool_finished">;
  state: State;
  /** The end of what a running command has printed. */
  printed?: string;
}

export const ToolCard = memo(function ToolCard({ call, result, state, printed }: Props) {
  const t = useText();
  const { icon: Icon, label } = lookOf(call.name, t);
  const [args, purpose] = useMemo(() => withPurpose(call.arguments), [call]);
  const diff = useMemo(() => (result?.diff ? parseDiff(result.diff, args.get("path")) : null), [result, args]);
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? (diff !== null || (call.name === "ask_user" && state === "ok"));
  const todos = result?.todos;
  const about = todos ? progressOf(todos) : summaryOf(call.name, args);
  const toldAll =
    label !== call.name && args.size === 1 && [...args.values()][0] === about && about.length <= ALWAYS_FITS;
  return (
    <div data-tool={call.name} className="overflow-hidden rounded-xl border bg-raised">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosen(!open)}
        className="flex h-9.5 w-full items-center gap-2 rounded-xl px-3 text-left -outline-offset-2"
      >
        <Icon className="text-muted" />
        <span className="max-w-1/2 shrink-0 truncate font-medium">{label}</span>
        <span className="min-w-0 flex-1 truncate font-mono text-code/5 text-muted">
          <Verbatim text={about.slice(0, 300)} />
        </span>
        {diff && <DiffCounts lines={diff} />}
        <Mark state={state} />
        <ChevronRight className={`text-muted ${open ? "rotate-90" : ""}`} />
      </button>
      {purpose && <Purpose text={purpose} className={`-mt-1 mb-2 pl-9 ${open ? "" : "line-clamp-2"}`} />}
      {printed && (
        // Reversed, the box stays at its end as the text grows.
        <Scrollable className="flex max-h-48 flex-col-reverse border-t bg-panel">
          <pre className="px-3 py-2.5 text-code wrap-anywhere whitespace-pre-wrap">{printed}</pre>
        </Scrollable>
      )}
      {result && result.media.length > 0 && (
        <ul aria-label={t.tools.media} className="space-y-1 border-t px-3 py-2 text-xs text-muted">
          {result.media.map(({ blob, name, media_type, size }, index) => (
            <li key={index} className="flex flex-wrap items-center gap-2">
              {media_type.startsWith("image/") && (call.name === "generate_image" || open) && (
                <div className="w-full pt-1">
                  <a href={api.pictureUrl(blob)} target="_blank" rel="noreferrer" className="block w-fit">
                    <img src={api.pictureUrl(blob)} alt={about} className="max-h-96 min-h-16 rounded-lg" />
                  </a>
                </div>
              )}
              <Paperclip className="mx-px size-3.5!" />
              <span className="truncate text-ink">
                <Verbatim text={name} />
              </span>
              <span className="shrink-0">
                {media_type} · {bytes(size)}
              </span>
              {media_type.startsWith("image/") && (
                <a
                  href={api.pictureUrl(blob)}
                  download={name}
                  aria-label={`${t.common.save}: ${name}`}
                  className="ml-auto p-1 text-accent"
                >
                  <Download />
                </a>
              )}
            </li>
          ))}
        </ul>
      )}
      {open && (
        <div className="divide-y border-t empty:hidden">
          {diff ? (
            <Diff lines={diff} fold={FOLDED_LINES} />
          ) : todos ? (
            <Todos todos={todos} />
          ) : (
            args.size > 0 &&
            !toldAll && (
              <Scrollable className="max-h-60">
                <Arguments values={args} />
              </Scrollable>
            )
          )}
          {result && !diff && !todos && (
            <div className="relative">
              <Scrollable className="max-h-80">
                <pre className="py-2.5 pr-10 pl-3 text-code wrap-anywhere whitespace-pre-wrap">{result.text}</pre>
              </Scrollable>
              <PinButton seq={result.seq} shy className="absolute top-1 right-1" />
            </div>
          )}
          {result?.output_id && (
            <a
              download
              href={api.outputUrl(result.output_id)}
              className="flex items-center gap-2 px-3 py-2 text-accent -outline-offset-2 hover:underline"
            >
              <Download />
              {t.tools.download}
            </a>
          )}
        </div>
      )}
    </div>
  );
});

function Mark({ state }: { state: State }) {
  const name = useText().tools.states[state];
  if (state === "ok" || state === "running") {
    return (
      <span role="img" aria-label={name} title={name} className={state === "ok" ? "text-success" : "text-accent"}>
        {state === "ok" ? <Check /> : <Spinner />}
      </span>
    );
  }
  const colour = state === "error" ? "text-danger" : state === "pending" ? "text-muted" : "text-warning";
  return <span className={`shrink-0 text-xs font-medium ${colour}`}>{name}</span>;
}
