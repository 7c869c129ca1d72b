/** The messages of a conversation, live. Only this part of the page is drawn again as a reply streams. */

import { Fragment, memo, useDeferredValue, useMemo } from "react";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail, LoggedEvent, Page } from "../api/types";
import { useText } from "../i18n";
import { Button } from "../ui/Button";
import { onDemand } from "../ui/OnDemand";
import { Problem } from "../ui/Problem";
import { Spinner } from "../ui/Spinner";
import { Activity } from "./Activity";
import { Note } from "./Note";
import { Pins } from "./Pin";
import { Reply } from "./Reply";
import { Interrupted, RunEnd } from "./RunEnd";
import { isGoing } from "./run";
import { Scroller } from "./Scroller";
import { TodoBar } from "./Todos";
import { changingRuns, type Entry, latest, seqOf, streamingReply } from "./timeline";
import { UserMessage } from "./UserMessage";
import { useTimeline } from "./useTimeline";

const PlanApproval = onDemand(() => import("./PlanApproval"));

const RunChanges = onDemand(() => import("../changes/RunChanges"));
const FIRST_PAINT = 8;

interface Props {
  detail: ConversationDetail;
  newest: Page<LoggedEvent>;
  /** How many messages the user has sent from this screen. */
  sent: number;
  reload: () => unknown;
  /** Entries up to this event are hidden, by `/clear`. */
  cleared: number;
  onUnclear: () => void;
}

export function Transcript({ detail, newest, reload, sent, cleared, onUnclear }: Props) {
  const t = useText();
  const { timeline, connected, older } = useTimeline(detail.id, newest, reload);
  const streaming = streamingReply(timeline);
  const going = isGoing(detail) && connected;
  // The retry that is being waited for is shown as the run's activity, and becomes a note afterwards.
  const past = timeline.entries.filter((entry) => !(going && entry.kind === "note" && entry.event === timeline.retry));
  const all = streaming ? [...past, streaming] : past;
  const last = latest(all);
  const { mutate: pin, error: pinError } = useCommand(detail.id, ([seq, pinned]: [number, boolean]) =>
    api.pin(detail.id, seq, pinned),
  );
  const pins = useMemo(
    () => ({ pins: timeline.pins, setPin: (seq: number, pinned: boolean) => pin([seq, pinned]) }),
    [timeline.pins, pin],
  );
  // The end of the conversation is painted first, and the rest of its page is drawn after that.
  const whole = useDeferredValue(true, false);
  // What a run may be waiting on is never cleared away.
  const kept = cleared ? all.filter((entry) => seqOf(entry) > cleared || (detail.status && entry === last)) : all;
  const entries = whole ? kept : kept.slice(-FIRST_PAINT);
  const changing = changingRuns(timeline);
  const lastChanging = [...changing.values()].at(-1);
  const loadOlder = () => whole && !cleared && older && !older.isPending && older.mutate();
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <Scroller jump={sent} firstKey={entries[0]?.key} onNearStart={() => !older?.isError && loadOlder()}>
        <div
          role="log"
          aria-label={t.conversation.messages}
          aria-busy={detail.status === "running"}
          className="column space-y-3 py-6"
        >
          {cleared > 0 && (
            <div className="text-center">
              <Button small variant="quiet" onClick={onUnclear}>
                {t.conversation.earlier}
              </Button>
            </div>
          )}
          {older && !cleared && (
            <div className="space-y-2 text-center">
              <Problem error={older.error} />
              <Button small variant="quiet" busy={older.isPending} onClick={loadOlder}>
                {t.conversation.earlier}
              </Button>
            </div>
          )}
          {!all.length && !detail.status && <p className="py-24 text-center text-muted">{t.conversation.empty}</p>}
          <Pins value={pins}>
            {entries.map((entry) => {
              const runId = changing.get(entry);
              return (
                <Fragment key={entry.key}>
                  <Item entry={entry} latestOf={entry === last ? detail : undefined} newest={entry === all.at(-1)} />
                  {runId && !(isGoing(detail) && runId === detail.run_id) && (
                    <RunChanges runId={runId} latest={runId === lastChanging} busy={isGoing(detail)} />
                  )}
                </Fragment>
              );
            })}
          </Pins>
          {detail.waiting_plan && !detail.status && <PlanApproval key={detail.waiting_plan} id={detail.id} />}
          {going && <Activity timeline={timeline} waiting={detail.status === "waiting"} />}
          {detail.status === "interrupted" && detail.run_id && <Interrupted id={detail.id} runId={detail.run_id} />}
        </div>
      </Scroller>
      {timeline.todos?.some(({ status }) => status !== "done") && <TodoBar todos={timeline.todos} />}
      {pinError && (
        <div className="column pb-2">
          <Problem error={pinError} />
        </div>
      )}
      {!connected && (
        <p
          role="status"
          className="absolute top-3 left-1/2 flex -translate-x-1/2 items-center gap-2 rounded-full border bg-raised px-3 py-1.5 whitespace-nowrap text-warning shadow-soft"
        >
          <Spinner />
          {t.conversation.reconnecting}
        </p>
      )}
    </div>
  );
}

interface ItemProps {
  entry: Entry;
  /** Only the latest entry depends on the state of the conversation, so only it is given that. */
  latestOf?: ConversationDetail;
  /** Not even a note comes after it. */
  newest: boolean;
}

const Item = memo(function Item({ entry, latestOf, newest }: ItemProps) {
  switch (entry.kind) {
    case "user":
      return <UserMessage {...entry} key={entry.key} />;
    case "reply":
      return <Reply reply={entry} latestOf={latestOf} />;
    case "note":
      return <Note event={entry.event} newest={newest} />;
    case "end":
      return <RunEnd event={entry.event} latestOf={latestOf} />;
  }
});
