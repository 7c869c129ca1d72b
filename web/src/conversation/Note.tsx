/** What happened between messages, each as a quiet line that unfolds to its particulars. */

import {
  ChevronRight,
  CircleAlert,
  FileCheck,
  FoldVertical,
  History,
  type LucideIcon,
  PencilLine,
  Redo2,
  RotateCw,
  Shuffle,
  SquareTerminal,
  TriangleAlert,
  Undo2,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "../api/routes";
import type { Of } from "../api/types";
import { type Catalogue, explain, lookUp, useText } from "../i18n";
import { short } from "../i18n/figures";
import { Markdown } from "../markdown/Markdown";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { Scrollable } from "../ui/Scrollable";
import { ServerWords } from "../ui/ServerWords";
import { useDesk, useRestore } from "./desk";
import type { NoteEntry } from "./timeline";

export function nextTry(t: Catalogue, { switch: change, provider, model }: Of<"retrying">): string {
  return change ? t.retry.switches[change](provider, model) : t.retry.same;
}

export function Note({ event, newest }: { event: NoteEntry["event"]; newest: boolean }) {
  const t = useText();
  switch (event.type) {
    case "files_changed":
      return <Line icon={FileCheck} text={t.history.applied(event.count)} />;
    case "files_restored":
      return (
        <Redoable offered={newest && !event.redo}>
          <Line icon={event.redo ? Redo2 : Undo2} text={t.history[event.redo ? "redid" : "undid"](event.count)}>
            <ServerWords>{event.names.join("\n") + (event.count > event.names.length ? "\n…" : "")}</ServerWords>
          </Line>
        </Redoable>
      );
    case "rewound":
      return (
        <Redoable offered={newest && !event.redo}>
          <Line icon={History} text={event.redo ? t.history.unwound : t.history.rewound} />
        </Redoable>
      );
    case "user_ran":
      return (
        <Line icon={SquareTerminal} text={t.history.ran(event.command.slice(0, 200), event.status)}>
          <Scrollable className="max-h-80">
            <ServerWords>{`$ ${event.command}\n${event.output}`}</ServerWords>
          </Scrollable>
        </Line>
      );
    case "retrying":
      return (
        <Line
          icon={event.switch ? Shuffle : RotateCw}
          text={`${explain(t, event.error.kind)[0]} · ${nextTry(t, event)}`}
        >
          <ServerWords>{event.error.message}</ServerWords>
        </Line>
      );
    case "compacted": {
      const sizes = t.context.shrunk(short(event.tokens_before), short(event.tokens_after));
      return (
        <Line icon={FoldVertical} text={`${t.context.layers[event.layer]} · ${sizes}`}>
          <p>{t.context.logIsWhole}</p>
          {event.summary && <Markdown text={event.summary} streaming={false} />}
        </Line>
      );
    }
    case "summary_changed":
      return (
        <Line icon={PencilLine} text={event.text === null ? t.context.reverted : t.context.edited}>
          {event.text && <Markdown text={event.text} streaming={false} />}
        </Line>
      );
    case "run_status":
      return (
        <Line icon={CircleAlert} text={`${t.context.failed} · ${explain(t, event.error?.kind ?? "")[0]}`}>
          <ServerWords>{event.error?.message}</ServerWords>
        </Line>
      );
    case "warned": {
      const { kind, message } = event.warning;
      const [headline, wayOut] = lookUp(t.warnings, kind) ?? [message];
      if (kind === "nothing_to_compact") return <Line icon={TriangleAlert} text={headline} />;
      return (
        <Notice tone="warning" title={headline}>
          {wayOut && (
            <>
              <p>{wayOut}</p>
              <ServerWords>{message}</ServerWords>
            </>
          )}
        </Notice>
      );
    }
  }
}

/** Redo takes back only the latest undo or rewind, so only that one's note offers it. */
function Redoable({ offered, children }: { offered: boolean; children: ReactNode }) {
  const t = useText();
  const { id } = useDesk();
  const redo = useRestore(() => api.redo(id));
  return (
    <>
      <div className="flex items-start gap-3">
        {children}
        {offered && (
          <Button
            small
            variant="quiet"
            busy={redo.isPending}
            onClick={() => redo.mutate()}
            className="-my-2 shrink-0 text-xs! font-medium text-accent!"
          >
            {t.history.redo}
          </Button>
        )}
      </div>
      <Problem error={redo.error} />
    </>
  );
}

function Line({ icon: Icon, text, children }: { icon: LucideIcon; text: string; children?: ReactNode }) {
  const [open, setOpen] = useState(false);
  const line = (
    <>
      <Icon className="mt-px size-3.5!" />
      <span className="min-w-0 wrap-anywhere">
        {text}
        {children && <ChevronRight className={`-mt-0.5 ml-1 inline size-3.5! ${open ? "rotate-90" : ""}`} />}
      </span>
    </>
  );
  return (
    <div data-role="note" className="text-xs text-muted">
      {children ? (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="-my-1 flex gap-2 rounded-md py-1 text-left hover:text-ink"
        >
          {line}
        </button>
      ) : (
        <p className="flex gap-2">{line}</p>
      )}
      {open && <div className="mt-2 ml-1.5 space-y-2 border-l-2 pl-3.5 [&>.markdown]:text-sm/6">{children}</div>}
    </div>
  );
}
