/** What a conversation shows, as a fold over its frames. History and the live stream go through the same one. */

import type { Frame, LoggedEvent, Of, Todo } from "../api/types";

export interface UserEntry {
  kind: "user";
  key: string;
  seq: number;
  runId: string | null;
  text: string;
  attachments: Of<"user_message">["attachments"];
  at: number;
  /** The English that the model was sent. Empty if it was sent the text as it is. */
  translation?: string;
}

export interface ReplyEntry {
  kind: "reply";
  key: string;
  parts: Of<"assistant_message">["parts"];
  /** Missing while the reply is streaming. */
  message?: Of<"assistant_message">;
  /** By call id. */
  results: Record<string, Of<"tool_finished">>;
  started: string[];
  /** The end of what each running command has printed. */
  printed?: Record<string, string>;
  /** In the user's language. Empty if it was left as it is. */
  translation?: string;
}

/** A run that failed or was stopped. */
export interface EndEntry {
  kind: "end";
  key: string;
  event: Of<"run_status">;
}

/** Something that happened between messages. A `run_status` is that of a compaction that failed. */
export interface NoteEntry {
  kind: "note";
  key: string;
  event: Of<
    | "retrying"
    | "warned"
    | "compacted"
    | "summary_changed"
    | "run_status"
    | "files_changed"
    | "files_restored"
    | "rewound"
    | "user_ran"
  >;
}

export type Entry = UserEntry | ReplyEntry | EndEntry | NoteEntry;

export interface Timeline {
  entries: Entry[];
  lastSeq: number;
  /** The run of the latest message. Other runs are follow-ups that have not begun. */
  runId: string | null;
  /** The key of the next reply, which it has both while it streams and once it is logged. */
  replyKey: string;
  partial: { text: string; reasoning: string; calling: string };
  retry: Of<"retrying"> | null;
  /** The run that was asked to compact, until it has. */
  compacting: string | null;
  /** By message. A pin always follows its message, so those of every loaded message are known. */
  pins: Record<number, boolean>;
  /** The runs that changed files. */
  changed: Record<string, true>;
  todos: Todo[] | null;
}

const IDLE = { partial: { text: "", reasoning: "", calling: "" }, retry: null };

export function fromPage(events: LoggedEvent[]): Timeline {
  const replyKey = `before-${events[0]?.seq ?? 0}`;
  const empty = { entries: [], lastSeq: 0, runId: null, compacting: null, pins: {}, changed: {}, todos: null };
  return events.reduce(reduce, { ...empty, replyKey, ...IDLE });
}

/** Pages are cut at messages, so a reply and the results of its calls are always on one page. */
export function withOlder(timeline: Timeline, events: LoggedEvent[]): Timeline {
  const older = fromPage(events);
  return {
    ...timeline,
    entries: [...older.entries, ...timeline.entries],
    pins: { ...older.pins, ...timeline.pins },
    changed: { ...older.changed, ...timeline.changed },
    todos: timeline.todos ?? older.todos,
  };
}

/** The entry that the conversation stands at. Notes after it do not move it on. */
export function latest(entries: Entry[]): Entry | undefined {
  return entries.findLast(({ kind }) => kind !== "note");
}

export const isMessage = (entry: Entry) => entry.kind === "user" || entry.kind === "reply";

/** With the reply that is streaming. A retry that is being waited for is the run's activity, and no note yet. */
export function shownEntries(timeline: Timeline, going: boolean): Entry[] {
  const streaming = streamingReply(timeline);
  const past = timeline.entries.filter((entry) => !(going && entry.kind === "note" && entry.event === timeline.retry));
  return streaming ? [...past, streaming] : past;
}

/** If files have changed since this message of the user's, or since the one that this reply answers: its number. */
export function changedSince({ entries, changed }: Timeline, message: number): number | undefined {
  const from = Math.max(
    0,
    entries.findLastIndex((entry) => entry.kind === "user" && entry.seq <= message),
  );
  const later = entries.slice(from).filter(isMessage);
  const hasChanged = later.some(
    (entry) => changed[(entry.kind === "user" ? entry.runId : entry.message?.run_id) ?? ""],
  );
  return hasChanged && later[0] ? seqOf(later[0]) : undefined;
}

export function seqOf(entry: Entry): number {
  if (entry.kind === "user") return entry.seq;
  return entry.kind === "reply" ? (entry.message?.seq ?? Number.POSITIVE_INFINITY) : entry.event.seq;
}

/** The last entry of each run that changed files, or that may have on a page that is not loaded, with that run's id. */
export function changingRuns({ entries, changed }: Timeline): Map<Entry, string> {
  const ends = new Map<string, Entry>();
  for (const entry of entries) {
    if (entry.kind === "note") continue;
    const runId = entry.kind === "user" ? entry.runId : (entry.kind === "reply" ? entry.message : entry.event)?.run_id;
    if (runId && (changed[runId] || ends.has(runId) || (!ends.size && entry === entries[0] && entry.kind === "reply")))
      ends.set(runId, entry);
  }
  return new Map([...ends].map(([runId, entry]) => [entry, runId]));
}

export function reduce(timeline: Timeline, frame: Frame): Timeline {
  if (frame.type === "printed") {
    const print = (reply: ReplyEntry) => ({ ...reply, printed: { [frame.call_id]: frame.text } });
    return { ...timeline, ...withCall(timeline.entries, frame.call_id, print) };
  }
  if (frame.type === "partial" || frame.type === "delta") {
    const before = frame.type === "delta" ? timeline.partial : IDLE.partial;
    const partial = {
      text: before.text + frame.text,
      reasoning: before.reasoning + frame.reasoning,
      calling: frame.calling,
    };
    const begun = partial.text || partial.reasoning || partial.calling;
    return { ...timeline, partial, retry: begun ? null : timeline.retry };
  }
  if (frame.seq <= timeline.lastSeq) return timeline;
  return { ...timeline, ...changes(timeline, frame), lastSeq: frame.seq };
}

function changes(timeline: Timeline, event: LoggedEvent): Partial<Timeline> {
  const { entries, runId, replyKey, compacting, pins, changed, todos } = timeline;
  const key = `${event.seq}`;
  const afterMessage = { ...IDLE, runId: event.run_id, replyKey: `after-${event.seq}` };
  const noted = (event: NoteEntry["event"]): Entry[] => [...entries, { kind: "note", key, event }];
  switch (event.type) {
    case "user_message":
      return {
        ...afterMessage,
        entries: [
          ...entries,
          {
            kind: "user",
            key,
            seq: event.seq,
            runId: event.run_id,
            text: event.text,
            attachments: event.attachments,
            at: event.at,
          },
        ],
      };
    case "assistant_message": {
      const reply = { key: replyKey, parts: event.parts, message: event, results: {}, started: [] };
      return { ...afterMessage, entries: [...entries, { kind: "reply", ...reply }] };
    }
    case "translated":
      return {
        retry: null,
        entries: entries.map((entry) =>
          isMessage(entry) && seqOf(entry) === event.message ? { ...entry, translation: event.text } : entry,
        ),
      };
    case "tool_started":
      return withCall(entries, event.call_id, (reply) => ({ ...reply, started: [...reply.started, event.call_id] }));
    case "tool_finished":
      return {
        todos: event.todos ?? todos,
        ...withCall(entries, event.call_id, (reply) => ({
          ...reply,
          results: { ...reply.results, [event.call_id]: event },
        })),
      };
    case "files_changed":
      return event.run_id ? { changed: { ...changed, [event.run_id]: true } } : { entries: noted(event) };
    case "files_restored":
      return event.count ? { entries: noted(event) } : {};
    case "retrying": {
      // The same try, made again and again, is one line.
      const last = entries.at(-1);
      const before = last?.kind === "note" && last.event.type === "retrying" ? last.event : undefined;
      const isSame = before?.error.kind === event.error.kind && !before.switch && !event.switch;
      return { ...IDLE, retry: event, entries: noted(event).filter((entry) => !(isSame && entry === last)) };
    }
    case "compact_asked":
      return { compacting: event.run_id };
    case "compacted":
    case "warned":
      return { compacting: null, retry: null, entries: noted(event) };
    case "summary_changed":
    case "rewound":
    case "user_ran":
      return { entries: noted(event) };
    case "pinned":
      return { pins: { ...pins, [event.message]: event.pinned } };
    case "run_status": {
      if (event.run_id !== runId) {
        if (event.run_id !== compacting || event.status === "running") return {};
        return { compacting: null, retry: null, entries: event.status === "failed" ? noted(event) : entries };
      }
      // A run that is tried again has not failed after all.
      const last = latest(entries);
      const kept =
        last?.kind === "end" && last.event.run_id === event.run_id
          ? entries.filter((entry) => entry !== last)
          : entries;
      if (event.status === "failed" || event.status === "cancelled") {
        return { ...IDLE, compacting: null, entries: [...kept, { kind: "end", key, event }] };
      }
      return { ...(event.status === "done" && IDLE), retry: null, entries: kept };
    }
    default:
      return {};
  }
}

function withCall(entries: Entry[], callId: string, change: (reply: ReplyEntry) => ReplyEntry): Partial<Timeline> {
  const index = entries.findLastIndex(
    (entry) => entry.kind === "reply" && entry.parts.some((part) => part.type === "tool_call" && part.id === callId),
  );
  return index < 0 ? {} : { entries: entries.with(index, change(entries[index] as ReplyEntry)) };
}

/** The reply that is streaming, if it has anything to show yet. */
export function streamingReply({ partial: { text, reasoning }, replyKey }: Timeline): ReplyEntry | null {
  const parts: ReplyEntry["parts"] = [];
  if (reasoning) parts.push({ type: "reasoning", text: reasoning, native: null });
  if (text) parts.push({ type: "text", text, native: null });
  return parts.length ? { kind: "reply", key: replyKey, parts, results: {}, started: [] } : null;
}
