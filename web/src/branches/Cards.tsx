/** The ways that go on from a fork, each live in a card: side by side, or under their reply. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { ArrowUp, Square, X } from "lucide-react";
import { useMemo, useState } from "react";
import { organise } from "../api/library";
import { conversationQuery, useCommand, useStatus } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail, LoggedEvent, Page, Schema } from "../api/types";
import { focusComposer } from "../composer/Composer";
import { useDraft } from "../composer/draft";
import { Activity } from "../conversation/Activity";
import { DeskContext, useDesk } from "../conversation/desk";
import { Item } from "../conversation/Item";
import { Queue } from "../conversation/Queue";
import { Interrupted } from "../conversation/RunEnd";
import { isGoing } from "../conversation/run";
import { type Entry, latest, seqOf, shownEntries } from "../conversation/timeline";
import { Branching } from "../conversation/useBranching";
import { useTimeline } from "../conversation/useTimeline";
import { goTo } from "../conversation/Versions";
import { useText } from "../i18n";
import { useBranchText } from "../i18n/branches";
import { duration, short } from "../i18n/figures";
import { useMoney } from "../i18n/useMoney";
import { Button, IconButton } from "../ui/Button";
import { TextArea } from "../ui/Input";
import { Problem } from "../ui/Problem";
import { Tag } from "../ui/Section";
import { Loading } from "../ui/Spinner";
import { BOX, isSending } from "./BranchForm";

/** The server follows up to 32 conversations in one stream. */
const MOST_SHOWN = 24;

interface Props {
  fork: Schema<"Fork">;
  /** Only the other ways are shown, one under another, and each can be answered. */
  inline?: boolean;
  /** All ways begin with the question above them. */
  asked?: boolean;
  onClose: () => void;
}

export default function Cards({ fork, inline, asked, onClose }: Props) {
  const b = useBranchText();
  const { id } = useDesk();
  const ways = fork.ways.map((way, place) => ({ way, isTaken: place === fork.taken })).slice(-MOST_SHOWN);
  return (
    <section
      aria-label={inline ? b.branches : b.versions}
      className={inline ? "border-l-2 border-accent/50 pl-3" : "mx-auto max-w-[96rem] px-4 md:px-6"}
    >
      <div className="flex items-center justify-between">
        <h2 className="text-xs font-medium text-muted">{inline ? b.branches : b.versions}</h2>
        <IconButton
          icon={X}
          label={inline ? b.hide : b.close}
          autoFocus={!inline && document.activeElement === document.body}
          onClick={() => {
            onClose();
            focusComposer();
          }}
        />
      </div>
      <Branching value={null}>
        <div
          className={
            inline
              ? "space-y-3"
              : "-mx-4 flex snap-x scroll-px-4 gap-3 overflow-x-auto px-4 pb-6 max-md:*:w-[85vw] max-md:*:shrink-0 max-md:*:snap-start md:grid md:grid-cols-[repeat(auto-fit,minmax(min(19rem,100%),1fr))]"
          }
        >
          {(inline ? ways.toReversed() : ways)
            .filter(({ isTaken }) => !(inline && isTaken))
            .map(({ way, isTaken }) => (
              <Card key={way.id} {...{ way, inline, asked, isTaken }} after={fork.after} id={isTaken ? id : way.id} />
            ))}
        </div>
      </Branching>
    </section>
  );
}

interface CardProps extends Pick<Props, "inline" | "asked"> {
  id: string;
  way: Schema<"Way">;
  after: number;
  isTaken: boolean;
}

function Card(props: CardProps) {
  const { id, after } = props;
  const desk = useDesk();
  const own = useMemo(() => ({ ...desk, id }), [desk, id]);
  const detail = useQuery(conversationQuery(id));
  const start = useQuery({
    queryKey: ["log", id, after],
    queryFn: () => api.logAround(id, after),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <div data-role="branch" className="flex min-w-0 flex-col rounded-2xl border bg-raised">
      <Problem error={(detail.data ? null : detail.error) ?? start.error} />
      {detail.data && start.data ? (
        <DeskContext value={own}>
          <Live key={start.dataUpdatedAt} {...props} detail={detail.data} page={start.data} reload={start.refetch} />
        </DeskContext>
      ) : (
        <Loading />
      )}
    </div>
  );
}

/** What the model took over the first question, without the waits for tools and for the user. */
function totals(entries: Entry[]) {
  const [question, ...rest] = entries;
  const end = rest.findIndex(({ kind }) => kind === "user");
  const replies = rest
    .slice(0, end < 0 ? undefined : end)
    .flatMap((each) => (each.kind === "reply" && each.message) || []);
  const last = replies.at(-1);
  if (question?.kind !== "user" || !last?.duration_ms) return undefined;
  const isPriced = replies.every(({ cost_micro }) => cost_micro !== null);
  return {
    ms: replies.reduce((sum, { duration_ms }) => sum + duration_ms, 0),
    output: replies.reduce((sum, { usage }) => sum + usage.output, 0),
    cost: isPriced ? replies.reduce((sum, { cost_micro }) => sum + (cost_micro ?? 0), 0) : null,
  };
}

type LiveProps = CardProps & { detail: ConversationDetail; page: Page<LoggedEvent>; reload: () => unknown };

function Live({ id, way, after, inline, asked, isTaken, detail, page, reload }: LiveProps) {
  const t = useText();
  const b = useBranchText();
  const money = useMoney();
  const usual = useStatus().model;
  const { timeline, connected } = useTimeline(id, page, reload);
  const going = isGoing(detail) && connected;
  const all = shownEntries(timeline, going);
  const first = all.findIndex((entry) => (entry.kind === "user" || entry.kind === "reply") && seqOf(entry) > after);
  const entries = first < 0 ? [] : all.slice(first);
  const [last, figures] = [latest(entries), totals(entries)];
  const stop = useCommand(id, api.cancel);
  return (
    <>
      <header className="flex min-h-11 items-center gap-2 border-b py-1 pr-1.5 pl-4">
        <h3 className="truncate font-medium">{way.model ?? usual}</h3>
        {isTaken && <Tag>{b.current}</Tag>}
        <span className="flex-1" />
        {going && detail.run_id && (
          <IconButton
            icon={Square}
            label={t.composer.stop}
            busy={stop.isPending}
            onClick={() => stop.mutate(detail.run_id as string)}
            className="*:size-3 *:fill-current"
          />
        )}
        <Button small onClick={() => goTo(id)} className="shrink-0">
          {b.choose}
        </Button>
      </header>
      {figures && (
        <p className="border-b bg-panel px-4 py-1.5 text-xs text-muted tabular-nums">
          {duration(figures.ms)} · {money(figures.cost)} · {b.written(short(figures.output))}
        </p>
      )}
      <div className="flex-1 space-y-3 px-4 py-3 md:has-[[data-tool]]:pr-7">
        {entries.slice(asked ? 1 : 0).map((entry) => (
          <Item key={entry.key} entry={entry} latestOf={entry === last ? detail : undefined} newest={false} />
        ))}
        {!entries.length && !going && <p className="py-6 text-center text-muted">{b.nothing}</p>}
        {going && <Activity timeline={timeline} detail={detail} />}
        {detail.status === "interrupted" && detail.run_id && <Interrupted id={id} runId={detail.run_id} />}
        <Queue queued={detail.queued} onWithdraw={stop.mutate} />
        <Problem error={stop.error} />
      </div>
      {inline && <FollowUp id={id} />}
    </>
  );
}

function FollowUp({ id }: { id: string }) {
  const t = useText();
  const b = useBranchText();
  const draft = useDraft(`${id}.aside`);
  const [shownId] = useState(() => location.pathname.split("/")[2] as string);
  const sending = useMutation({
    async mutationFn(content: string) {
      await api.send(id, ...draft.request({ content }));
      draft.sent(content);
      await organise(shownId, { current: true });
    },
  });
  const send = () => draft.text.trim() && !sending.isPending && sending.mutate(draft.text);
  return (
    <div className="border-t p-1.5">
      <Problem error={sending.error} />
      <div className="flex items-end gap-2">
        <TextArea
          rows={1}
          aria-label={b.followUp}
          placeholder={b.followUp}
          value={draft.text}
          onChange={({ target }) => draft.set(target.value)}
          onKeyDown={(event) => {
            if (!isSending(event)) return;
            event.preventDefault();
            send();
          }}
          className={`${BOX} px-2.5 py-1`}
        />
        <IconButton icon={ArrowUp} label={t.composer.send} disabled={!draft.text.trim()} onClick={send} />
      </div>
    </div>
  );
}
