/** Loads the newest page of a conversation, then keeps it up to date from the stream, once a frame at most. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { cache, conversationQuery, refreshConversation, refreshFiles, refreshJobs } from "../api/queries";
import { api } from "../api/routes";
import { follow } from "../api/stream";
import type { Frame, LoggedEvent, Page } from "../api/types";
import { fromPage, reduce, withOlder } from "./timeline";

/** After these, the server may say otherwise about the open requests, the queue, the settings or the window. */
const CHANGES_DETAIL: Frame["type"][] = [
  "run_status",
  "approval_asked",
  "question_asked",
  "answered",
  "input_queued",
  "user_message",
  "configured",
  "compacted",
  "summary_changed",
  "pinned",
  "rewound",
];

/** Fetches again whatever these frames have put out of date. */
function refreshAfter(id: string, frames: Frame[]) {
  const has = (...types: Frame["type"][]) => frames.some(({ type }) => types.includes(type));
  const runs = frames.flatMap((frame) => (frame.type === "files_changed" ? [frame.run_id] : []));
  if (has(...CHANGES_DETAIL)) void refreshConversation(id);
  if (has("tool_finished", "run_status")) void refreshJobs(id);
  if (has("files_restored", "rewound")) void refreshFiles(id);
  else if (has("files_changed", "configured", "user_ran")) void refreshFiles(id, runs);
}

/** Fetched once for each visit: from then on the stream tells what is new. */
export function useOpeningPage(id: string, sought: number | undefined) {
  async function queryFn() {
    const newest = await api.log(id, null);
    const isPast = sought !== undefined && sought < (newest.items[0]?.seq ?? 0);
    return { ...(isPast ? await api.logAround(id, sought) : newest), isPast };
  }
  return useQuery({ queryKey: ["log", id, "opening", sought], queryFn, staleTime: "static", gcTime: 0 });
}

/** After a rewind or an edit the pages are different ones, so `reload` must fetch the newest again. */
export function useTimeline(id: string, newest: Page<LoggedEvent> & { isPast?: boolean }, reload: () => unknown) {
  const [timeline, setTimeline] = useState(() => fromPage(newest.items));
  const [cursor, setCursor] = useState(newest.next);
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    if (newest.isPast) return;
    let batch: Frame[] = [];
    let scheduled = 0;
    function flush() {
      const frames = batch;
      batch = [];
      if (frames.some(({ type }) => type === "rewound" || type === "edited")) reload();
      else setTimeline((present) => frames.reduce(reduce, present));
      refreshAfter(id, frames);
    }
    const stop = follow(id, newest.items.at(-1)?.seq ?? 0, {
      onFrame(frame) {
        if (batch.push(frame) === 1) scheduled = requestAnimationFrame(flush);
      },
      onConnection(now) {
        setConnected(now);
        // After a failure too: a stream cannot tell that the session has ended, and a request can.
        void (now ? refreshConversation(id) : cache.invalidateQueries(conversationQuery(id), { cancelRefetch: false }));
      },
    });
    return () => {
      stop();
      cancelAnimationFrame(scheduled);
    };
  }, [id, newest, reload]);

  const older = useMutation({
    mutationFn: () => api.log(id, cursor),
    onSuccess(page) {
      setTimeline((present) => withOlder(present, page.items));
      setCursor(page.next);
    },
  });

  return { timeline, connected, older: cursor ? older : null };
}
