/** What a run is doing while it has nothing to show. */

import { useEffect, useState } from "react";
import type { ConversationDetail, Of } from "../api/types";
import { explain, useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { Notice } from "../ui/Notice";
import { ServerWords } from "../ui/ServerWords";
import { Spinner } from "../ui/Spinner";
import { nextTry } from "./Note";
import { latest, type Timeline } from "./timeline";
import { lookOf } from "./tools/catalogue";

export function Activity({ timeline, detail }: { timeline: Timeline; detail: ConversationDetail }) {
  const t = useText();
  const w = useLibraryText();
  const { retry, partial, entries, compacting } = timeline;
  if (retry) return <Retrying key={retry.seq} retry={retry} />;
  const last = latest(entries);
  const inTool = last?.kind === "reply" && last.parts.some((p) => p.type === "tool_call" && !last.results[p.id]);
  const isSaid = last?.kind === "user" || (last?.kind === "reply" && !last.parts.some((p) => p.type === "tool_call"));
  const translating = detail.translate && isSaid && last.translation === undefined;
  if (detail.status === "waiting" || inTool || (!partial.calling && partial.reasoning && !partial.text)) return null;
  return (
    <p className="flex h-6 items-center gap-2 text-muted">
      <Spinner />
      {partial.calling
        ? t.conversation.preparing(lookOf(partial.calling, t).label)
        : !partial.text && (compacting ? t.context.compacting : translating ? w.translating : t.conversation.working)}
    </p>
  );
}

function Retrying({ retry }: { retry: Of<"retrying"> }) {
  const { error, at, wait_ms } = retry;
  const t = useText();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  // The server's clock may be ahead of this one.
  const left = Math.min(wait_ms, at + wait_ms - now);
  return (
    <Notice tone="warning" title={explain(t, error.kind)[0]}>
      <p>
        {retry.switch && `${nextTry(t, retry)} · `}
        {t.conversation.retrying(Math.ceil(left / 1000))}
      </p>
      <ServerWords>{error.message}</ServerWords>
    </Notice>
  );
}
