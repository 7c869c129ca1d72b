/** The card after a run that changed files. Only the latest asks git for its counts. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileDiff, Undo2 } from "lucide-react";
import { memo } from "react";
import { changesQuery, workApi } from "../api/work";
import { useDesk, useRestore } from "../conversation/desk";
import { useWorkText } from "../i18n/work";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { canUndo, FileLine, Remarks, Totals } from "./parts";

const LISTED = 6;

export default memo(function RunChanges({ runId, latest, busy }: { runId: string; latest: boolean; busy: boolean }) {
  const w = useWorkText();
  const { id, open } = useDesk();
  const scope = `run:${runId}` as const;
  const query = useQuery({ ...changesQuery(id, scope, { git: latest }), placeholderData: keepPreviousData });
  const restore = useRestore(() => workApi.undo(id, { run_id: runId }));
  const review = query.data;
  if (!review) return <Problem error={query.error} onRetry={query.refetch} />;
  if (!review.total && !review.not_covered.length) return null;
  const show = (path?: string) => open({ tab: "changes", scope, path });
  return (
    <>
      <section aria-label={w.runChanges} className="divide-y overflow-hidden rounded-xl border bg-raised">
        <div className="flex min-h-11 items-center gap-2 bg-panel py-1.5 pr-1.5 pl-3">
          <FileDiff className="text-muted" />
          <Totals review={review} />
          {canUndo(review) && (
            <Button
              small
              variant="quiet"
              icon={Undo2}
              disabled={busy}
              title={busy ? w.busy : undefined}
              busy={restore.isPending}
              onClick={() => restore.mutate()}
            >
              {w.undo}
            </Button>
          )}
          <Button small onClick={() => show()}>
            {w.review}
          </Button>
        </div>
        <ul className="py-1 empty:hidden">
          {review.files.slice(0, LISTED).map((file) => (
            <li key={file.path}>
              <button
                type="button"
                onClick={() => show(file.path)}
                className="flex w-full items-center gap-2.5 py-1 pr-3 pl-4 -outline-offset-2 hover:bg-hover"
              >
                <FileLine file={file} />
              </button>
            </li>
          ))}
          {review.total > LISTED && <li className="py-1 pl-8.5 text-xs text-muted">{w.more(review.total - LISTED)}</li>}
        </ul>
        <Remarks review={review} named={LISTED} />
      </section>
      <Problem error={restore.error} />
    </>
  );
});
