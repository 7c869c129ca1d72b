/** The review of a run, the conversation or the scratch copy: each file's diff, to undo or to apply. */

import { useQuery } from "@tanstack/react-query";
import { Check, FileDiff, Redo2, Undo2 } from "lucide-react";
import { useState } from "react";
import { refreshFiles } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail } from "../api/types";
import { changesQuery, runOf, type Scope, workApi } from "../api/work";
import { useRestore, type View } from "../conversation/desk";
import { isGoing } from "../conversation/run";
import { useText } from "../i18n";
import { useWorkText } from "../i18n/work";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Empty } from "../ui/Empty";
import { Problem } from "../ui/Problem";
import { Segmented } from "../ui/Segmented";
import { Loading } from "../ui/Spinner";
import { FileChange } from "./FileChange";
import { canUndo, Remarks, Totals } from "./parts";

const OPEN_UP_TO = 3;
const UNCOVERED_NAMED = 100;

export function Changes({ detail, view }: { detail: ConversationDetail; view: View }) {
  const w = useWorkText();
  const given = view.scope ?? (detail.scratch ? "scratch" : "conversation");
  const [chosen, setChosen] = useState<{ view: View; scope: Scope }>();
  const scope = chosen?.view === view ? chosen.scope : given;
  // A copy with unapplied changes outlasts scratch mode.
  const hasCopy = Boolean(useQuery(changesQuery(detail.id, "scratch", {})).data?.total) || detail.scratch;
  const options = [...new Set<Scope>([...(runOf(given) ? [given] : []), "conversation", hasCopy ? "scratch" : scope])];
  return (
    <>
      {options.length > 1 && (
        <div className="px-3 pt-3">
          <Segmented
            fill
            label={w.scope}
            options={options}
            names={{ [given]: w.scopes.run, ...w.scopes }}
            value={scope}
            onChange={(scope) => setChosen({ view, scope })}
          />
        </div>
      )}
      <Reviewed key={`${scope} ${view.path}`} detail={detail} scope={scope} path={view.path} />
    </>
  );
}

function Reviewed({ detail, scope, path }: { detail: ConversationDetail; scope: Scope; path?: string }) {
  const t = useText();
  const w = useWorkText();
  const { id } = detail;
  const scratch = scope === "scratch";
  const { data: review, error, refetch } = useQuery(changesQuery(id, scope, { git: !scratch }));
  const [discarding, setDiscarding] = useState(false);
  const act = useRestore((paths: string[] | "redo") => {
    if (paths === "redo") return api.redo(id);
    return scratch
      ? workApi.apply(id, review?.version ?? "", paths)
      : workApi.undo(id, { run_id: runOf(scope), paths });
  });
  const discard = () => workApi.discard(id).then(() => refreshFiles(id));
  const discardButton = (
    <Button small disabled={isGoing(detail)} onClick={() => setDiscarding(true)}>
      {w.discard}
    </Button>
  );
  const disabled = isGoing(detail) || act.isPending;
  const isEmpty = !review?.total && !review?.not_covered.length;
  return (
    <>
      <div className="space-y-2 p-3 empty:hidden">
        {review && !isEmpty && (
          <div className="flex items-center gap-2">
            <Totals review={review} />
            {scratch && discardButton}
            {review.can_redo && (
              <Button small icon={Redo2} disabled={disabled} onClick={() => act.mutate("redo")}>
                {t.history.redo}
              </Button>
            )}
            <Button
              small
              variant={scratch ? "primary" : "secondary"}
              icon={scratch ? Check : Undo2}
              disabled={disabled || !canUndo(review)}
              onClick={() => act.mutate([])}
            >
              {scratch ? w.applyAll : w.undoAll}
            </Button>
          </div>
        )}
        {isGoing(detail) && !isEmpty && <p className="text-xs text-muted">{w.busy}</p>}
        <Problem error={error} onRetry={refetch} actions={scratch && discardButton} />
        <Problem error={act.error} />
      </div>
      {!review && !error && <Loading />}
      {review && isEmpty && <Empty icon={FileDiff} words={scratch ? w.noScratch : w.noChanges} />}
      {review && !isEmpty && (
        <div className="min-h-0 flex-1 divide-y overflow-y-auto border-t">
          {review.files.map((file) => (
            <FileChange
              key={file.path}
              file={file}
              scope={scope}
              version={review.version}
              sought={file.path === path}
              start={path ? file.path === path : review.total <= OPEN_UP_TO}
              disabled={disabled}
              onAct={() => act.mutate([file.path])}
            />
          ))}
          {review.total > review.files.length && (
            <p className="p-3 text-muted">{w.more(review.total - review.files.length)}</p>
          )}
          <Remarks review={review} named={UNCOVERED_NAMED} scratch={scratch} />
        </div>
      )}
      {discarding && (
        <Confirm
          skippable
          title={w.discardTitle}
          action={w.discardNow}
          run={discard}
          onClose={() => setDiscarding(false)}
        >
          {w.discardHint}
        </Confirm>
      )}
    </>
  );
}
