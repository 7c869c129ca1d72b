/** The messages of a conversation, live. Only this part of the page is drawn again as a reply streams. */

import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { Fragment, useDeferredValue, useMemo } from "react";
import { forksQuery } from "../api/library";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail, LoggedEvent, Page, Schema } from "../api/types";
import { Sign } from "../composer/Ways";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { navigate, useMark } from "../shell/router";
import { Button } from "../ui/Button";
import { onDemand } from "../ui/OnDemand";
import { Problem } from "../ui/Problem";
import { Spinner } from "../ui/Spinner";
import { Activity } from "./Activity";
import { Item } from "./Item";
import { Pins } from "./Pin";
import { Interrupted } from "./RunEnd";
import { isGoing } from "./run";
import { Scroller } from "./Scroller";
import { TodoBar } from "./Todos";
import { changingRuns, type Entry, isMessage, latest, seqOf, shownEntries } from "./timeline";
import { Branching, useBranching } from "./useBranching";
import { useTimeline } from "./useTimeline";
import { Versions } from "./Versions";

type Fork = Schema<"Fork">;

const Cards = onDemand(() => import("../branches/Cards"));
const PlanApproval = onDemand(() => import("./PlanApproval"));
const RunChanges = onDemand(() => import("../changes/RunChanges"));
const FIRST_PAINT = 8;

interface Props {
  detail: ConversationDetail;
  newest: Page<LoggedEvent> & { isPast: boolean };
  /** The message to open at. */
  sought?: number;
  /** How many messages the user has sent from this screen. */
  sent: number;
  reload: () => unknown;
  /** Entries up to this event are hidden, by `/clear`. */
  cleared: number;
  onUnclear: () => void;
}

export function Transcript({ detail, newest, sought, reload, sent, cleared, onUnclear }: Props) {
  const t = useText();
  const w = useLibraryText();
  const { timeline, connected, older } = useTimeline(detail.id, newest, reload);
  const going = isGoing(detail) && connected && !newest.isPast;
  const all = shownEntries(timeline, going);
  const { start, inline, setInline, dialog } = useBranching(detail.id, timeline);
  const forks = useQuery(forksQuery(detail.id)).data ?? [];
  const comparedAfter = useMark("compare");
  const compared = forks.findLast(({ after }) => after === comparedAfter);
  const shared = compared && sharedBy(compared, all);
  const last = newest.isPast ? undefined : latest(all);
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
  const entries = shared?.entries ?? (whole || sought ? kept : kept.slice(-FIRST_PAINT));
  const placed = placeForks(compared ? [] : forks, entries, Boolean(older) || entries.length < all.length);
  const versions = (fork: Fork) => fork.after !== inline && <Versions key={fork.ways[0]?.id} fork={fork} />;
  const cards = (entry: Entry) =>
    forks
      .filter(({ after }) => !compared && after === inline && isMessage(entry) && after === seqOf(entry))
      .map((fork) => <Cards key={fork.after} inline fork={fork} onClose={() => setInline(undefined)} />);
  const leave = () => navigate(`/c/${detail.id}`);
  const changing = changingRuns(timeline);
  const lastChanging = [...changing.values()].at(-1);
  const loadOlder = () => whole && !cleared && older && !older.isPending && older.mutate();
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <Scroller
        jump={sent}
        sought={sought}
        firstKey={entries[0]?.key}
        onNearStart={() => !older?.isError && loadOlder()}
      >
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
            <Branching value={start}>
              {entries.map((entry) => {
                const runId = changing.get(entry);
                return (
                  <Fragment key={entry.key}>
                    <Item entry={entry} latestOf={entry === last ? detail : undefined} newest={entry === all.at(-1)} />
                    {runId && !(isGoing(detail) && runId === detail.run_id) && (
                      <RunChanges runId={runId} latest={runId === lastChanging} busy={isGoing(detail)} />
                    )}
                    {placed.get(entry)?.map(versions)}
                    {cards(entry)}
                  </Fragment>
                );
              })}
            </Branching>
          </Pins>
          {!newest.isPast && placed.get(undefined)?.map(versions)}
          {detail.waiting_plan && !detail.status && !compared && !newest.isPast && (
            <PlanApproval key={detail.waiting_plan} id={detail.id} />
          )}
          {going && !compared && <Activity timeline={timeline} detail={detail} />}
          {detail.status === "interrupted" && detail.run_id && !compared && (
            <Interrupted id={detail.id} runId={detail.run_id} />
          )}
        </div>
        {compared && <Cards fork={compared} asked={shared?.asked} onClose={leave} />}
      </Scroller>
      {dialog}
      {newest.isPast && (
        <div className="column pb-2">
          <Sign icon={History} text={w.inThePast} action={[t.conversation.latest, leave]} />
        </div>
      )}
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

/** The forks to show after each entry: after the first message that a fork does not share, or else at the end. */
function placeForks(forks: Fork[], entries: Entry[], hasOlder: boolean): Map<Entry | undefined, Fork[]> {
  const messages = entries.filter(isMessage);
  const loadedFrom = hasOlder && messages[0] ? seqOf(messages[0]) : 0;
  const placed = new Map<Entry | undefined, Fork[]>();
  for (const fork of forks.filter(({ after }) => after >= loadedFrom)) {
    const entry = messages.find((each) => seqOf(each) > fork.after);
    placed.set(entry, [...(placed.get(entry) ?? []), fork]);
  }
  return placed;
}

/** What stays above a comparison: all that its ways share, which may include their question. */
function sharedBy({ after, ways }: Fork, entries: Entry[]) {
  const end = entries.findIndex((entry) => isMessage(entry) && seqOf(entry) > after);
  const next = entries[end];
  const asked = next?.kind === "user" && ways.every(({ question }) => question === next.text);
  return { entries: end < 0 ? entries : entries.slice(0, end + Number(asked)), asked };
}
