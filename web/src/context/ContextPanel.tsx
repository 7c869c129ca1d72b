/** What fills the model's window, with the ways to change that. */

import type { UseQueryResult } from "@tanstack/react-query";
import { FoldVertical } from "lucide-react";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail, WindowReport } from "../api/types";
import { isGoing } from "../conversation/run";
import { lookUp, useText } from "../i18n";
import { useContextText } from "../i18n/context";
import { percent, whole } from "../i18n/figures";
import { AdminLink } from "../shell/AdminLink";
import { Bar } from "../ui/Bar";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";
import { NextRequest } from "./NextRequest";
import { PinnedList } from "./PinnedList";
import { Summary } from "./Summary";

interface Props {
  detail: ConversationDetail;
  report: UseQueryResult<WindowReport>;
  onClose: () => void;
}

export default function ContextPanel({ detail, report: { data, error, isPending, refetch }, onClose }: Props) {
  const t = useText();
  const c = useContextText();
  const compact = useCommand(detail.id, () => api.compact(detail.id));
  return (
    <Dialog title={t.context.title} onClose={onClose}>
      {isPending && <Loading />}
      <Problem error={error} onRetry={refetch} />
      {data && (
        <div className="-my-5 divide-y *:py-5">
          <div className="space-y-4">
            <Fullness report={data} />
            <Shares report={data} />
            <div className="flex items-center gap-4">
              <p className="flex-1 text-xs text-muted">{isGoing(detail) ? c.compactAtNextStep : c.compactHint}</p>
              <Button
                icon={FoldVertical}
                disabled={!data.tokens}
                busy={compact.isPending}
                onClick={() => compact.mutate(undefined, { onSuccess: onClose })}
              >
                {c.compact}
              </Button>
            </div>
            <Problem error={compact.error} />
          </div>
          <NextRequest detail={detail} />
          <Summary conversationId={detail.id} summary={data.summary} />
          <PinnedList conversationId={detail.id} pinned={data.pinned} />
        </div>
      )}
    </Dialog>
  );
}

function Fullness({ report: { model, tokens, window, window_source, compact_at } }: { report: WindowReport }) {
  const c = useContextText();
  return (
    <div className="space-y-2">
      <p className="flex items-baseline justify-between gap-3 tabular-nums">
        <span>
          <span className="text-xl font-semibold">{whole(tokens)}</span>
          <span className="text-muted"> / {c.tokens(whole(window))}</span>
        </span>
        <span className="font-medium">{percent(tokens, window)}</span>
      </p>
      <div className="relative">
        <Bar share={tokens / window} />
        <span style={{ left: `${(100 * compact_at) / window}%` }} className="absolute -inset-y-1 w-px bg-muted" />
      </div>
      <p className="text-xs text-muted wrap-anywhere">
        {c.compactsAt(whole(compact_at))} {c.windows[window_source](model)}{" "}
        {window_source === "assumed" && (
          <AdminLink href="/settings/models" className="text-accent hover:underline">
            {c.setWindow}
          </AdminLink>
        )}
      </p>
    </div>
  );
}

function Shares({ report: { shares, tokens } }: { report: WindowReport }) {
  const c = useContextText();
  const rows = Object.entries(shares).sort(([, a], [, b]) => b - a);
  if (!rows.length) return <p className="text-muted">{c.empty}</p>;
  return (
    <ul aria-label={c.fills} className="space-y-1.5 text-[0.8125rem]">
      {rows.map(([name, count]) => (
        <li key={name} className="grid grid-cols-[8rem_1fr_4rem] items-center gap-3">
          {lookUp(c.shares, name) ?? name}
          <Bar share={count / tokens} className="bg-accent/60" />
          <span className="text-right text-muted tabular-nums">{whole(count)}</span>
        </li>
      ))}
    </ul>
  );
}
