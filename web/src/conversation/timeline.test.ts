import { expect, test } from "vitest";
import type { Frame, LoggedEvent } from "../api/types";
import { changingRuns, fromPage, latest, reduce, streamingReply, type Timeline, withOlder } from "./timeline";

const log = (...events: object[]) =>
  events.map((event, index) => ({ seq: index + 1, run_id: "r1", ...event }) as LoggedEvent);
const user = (text: string) => ({ type: "user_message", text });
const reply = (...parts: object[]) => ({ type: "assistant_message", parts, ending: "complete" });
const status = (value: string, run_id = "r1") => ({ type: "run_status", status: value, run_id });
const live = (type: "partial" | "delta", text: string): Frame => ({ type, text, reasoning: "", calling: "" });
const kinds = ({ entries }: Timeline) => entries.map(({ kind }) => kind);
const play = (...frames: (Frame | Frame[])[]) => frames.flat().reduce(reduce, fromPage([]));

const STEP = log(
  user("go"),
  reply({ type: "tool_call", id: "c1" }),
  { type: "tool_finished", call_id: "c1", outcome: "ok" },
  reply({ type: "text", text: "done" }),
  status("done"),
);

test("a delta extends the partial and a partial replaces it", () => {
  const timeline = play(live("partial", "a"), live("delta", "b"));
  expect(timeline.partial.text).toBe("ab");
  expect(reduce(timeline, live("partial", "abc")).partial.text).toBe("abc");
  expect(streamingReply(reduce(timeline, live("partial", "")))).toBeNull();
});

test("the logged reply takes the place and the key of the streaming one", () => {
  const streaming = play(STEP.slice(0, 3), live("delta", "do"));
  const logged = STEP.slice(3).reduce(reduce, streaming);
  expect(streamingReply(logged)).toBeNull();
  expect(logged.entries.at(-1)?.key).toBe(streamingReply(streaming)?.key);
});

test("events that arrive twice count once", () => {
  expect(play(STEP.slice(0, 4), STEP)).toEqual(play(STEP));
});

test("a result joins its call and leaves other entries untouched", () => {
  const before = play(STEP.slice(0, 2));
  const after = STEP.slice(2).reduce(reduce, before);
  expect(after.entries[1]).toMatchObject({ results: { c1: { outcome: "ok" } } });
  expect(after.entries[0]).toBe(before.entries[0]);
});

test("pages add up to the whole, with keys that do not clash", () => {
  const paged = withOlder(withOlder(fromPage(STEP.slice(3)), STEP.slice(1, 3)), STEP.slice(0, 1));
  const keyless = ({ entries }: Timeline) => entries.map((entry) => ({ ...entry, key: "" }));
  expect(keyless(paged)).toEqual(keyless(fromPage(STEP)));
  expect(new Set(paged.entries.map(({ key }) => key)).size).toBe(3);
  expect(paged.lastSeq).toBe(5);
});

test("a failure is shown until its run is tried again, on whichever page that is", () => {
  const events = log(user("go"), status("failed"), status("running"), reply());
  expect(kinds(fromPage(events.slice(0, 2)))).toEqual(["user", "end"]);
  expect(kinds(fromPage(events))).toEqual(["user", "reply"]);
  expect(kinds(withOlder(fromPage(events.slice(3)), events.slice(0, 3)))).toEqual(["user", "reply"]);
});

test("withdrawing a follow-up leaves no mark and does not disturb the reply", () => {
  const events = log(user("go"), status("cancelled", "r2"), status("cancelled"));
  const timeline = play(events.slice(0, 1), live("delta", "so far"), events.slice(1, 2));
  expect([kinds(timeline), timeline.partial.text]).toEqual([["user"], "so far"]);
  expect(kinds(play(events))).toEqual(["user", "end"]);
});

test("a retry notice outlasts a reconnection and ends with the first output", () => {
  const retry = { type: "retrying", wait_ms: 500, error: { kind: "provider_busy", message: "" } } as const;
  const waiting = play(log(user("go"), retry, retry), live("partial", ""));
  expect(waiting.entries.map(({ kind }) => kind)).toEqual(["user", "note"]);
  expect(waiting.retry?.wait_ms).toBe(500);
  expect(reduce(waiting, live("delta", "a")).retry).toBeNull();
});

test("a warning after a reply leaves that reply the latest", () => {
  const { entries } = play(log(user("go"), reply({ type: "tool_call", id: "c1" }), { type: "warned" }));
  expect([entries.at(-1)?.kind, latest(entries)?.kind]).toEqual(["note", "reply"]);
});

test("a compaction in a run of its own reports its failure, and leaves an earlier failure to be tried again", () => {
  const asked = { type: "compact_asked", run_id: "r2" };
  const events = log(user("go"), status("failed"), asked, status("failed", "r2"), status("running"));
  expect(play(events.slice(0, 3)).compacting).toBe("r2");
  expect(kinds(play(events.slice(0, 4)))).toEqual(["user", "end", "note"]);
  expect(kinds(play(events))).toEqual(["user", "note"]);
});

test("the newest word on a pin holds, whichever page is loaded last", () => {
  const pin = (message: number, pinned: boolean) => ({ type: "pinned", message, pinned });
  const events = log(user("a"), reply(), pin(1, true), pin(2, true), user("b"), pin(1, false));
  expect(withOlder(fromPage(events.slice(4)), events.slice(0, 4)).pins).toEqual({ 1: false, 2: true });
});

test("live output joins its call and has no number, and the user's own command is a note", () => {
  const printed = (text: string): Frame => ({ type: "printed", call_id: "c1", text });
  const timeline = play(STEP.slice(0, 2), printed("a"), printed("ab"));
  expect([timeline.lastSeq, latest(timeline.entries)]).toMatchObject([2, { printed: { c1: "ab" } }]);
  expect(kinds(play(log({ type: "user_ran", run_id: null })))).toEqual(["note"]);
});

test("a run's changes follow its last message, also if they are recorded late or on an older page", () => {
  const ends = (timeline: Timeline) =>
    [...changingRuns(timeline)].map(([entry, run]) => [timeline.entries.indexOf(entry), run]);
  const later = { ...user("next"), run_id: "r2" };
  expect(ends(play(log(user("go"), reply(), status("done"), later, { type: "files_changed" })))).toEqual([[1, "r1"]]);
  expect(ends(play(log(reply(), reply(), later)))).toEqual([[1, "r1"]]);
  expect(ends(play(STEP))).toEqual([]);
});
