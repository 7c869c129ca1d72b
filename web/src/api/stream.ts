/** Follows conversations' events for as long as they are shown, across lost connections and restarts. */

import { API } from "./client";
import type { Frame, Schema } from "./types";

const BACKOFF_MS = { first: 250, longest: 5000 };

interface Listener {
  onFrame: (frame: Frame) => void;
  onConnection: (connected: boolean) => void;
}

/** Keeps one stream open. Returns the function that closes it. */
export function listen<Data>(path: () => string, onData: (data: Data) => void, onOpen: (open: boolean) => void) {
  let source: EventSource;
  let timer: number | undefined;
  let wait = BACKOFF_MS.first;
  function connect() {
    source = new EventSource(API + path());
    source.onopen = () => onOpen(true);
    source.onmessage = ({ data }) => {
      wait = BACKOFF_MS.first;
      onData(JSON.parse(data));
    };
    // EventSource's own retry gives up for good on an HTTP error, such as a proxy's 502 during a restart.
    source.onerror = () => {
      source.close();
      onOpen(false);
      timer = window.setTimeout(connect, wait);
      wait = Math.min(wait * 2, BACKOFF_MS.longest);
    };
  }
  connect();
  return () => {
    source.close();
    clearTimeout(timer);
  };
}

// A browser allows six connections to a host. So all that a tab follows shares one, and a hidden tab gives it back.
const followers = new Set<Listener & { id: string; after: number }>();
let close: (() => void) | undefined;
let isDue = false;

function reconnect() {
  isDue = false;
  close?.();
  close = undefined;
  if (document.hidden || !followers.size) return;
  // Two may follow one conversation. Each passes over the events that it has had.
  const places = () =>
    new Map([...followers].sort((a, b) => b.after - a.after).map(({ id, after }) => [id, `${id}:${after}`]));
  close = listen<Schema<"Addressed">>(
    () => `/events?after=${[...places().values()].join(",")}`,
    ({ conversation_id, frames }) => {
      for (const follower of followers) {
        for (const frame of follower.id === conversation_id ? frames : []) {
          if ("seq" in frame && frame.seq <= follower.after) continue;
          if ("seq" in frame) follower.after = frame.seq;
          follower.onFrame(frame);
        }
      }
    },
    (open) => {
      for (const follower of followers) follower.onConnection(open);
    },
  );
}

function reconnectSoon() {
  if (!isDue) queueMicrotask(reconnect);
  isDue = true;
}

document.addEventListener("visibilitychange", reconnectSoon);

/** Returns the function that stops following. */
export function follow(id: string, after: number, listener: Listener): () => void {
  const follower = { id, after, ...listener };
  followers.add(follower);
  reconnectSoon();
  return () => {
    followers.delete(follower);
    reconnectSoon();
  };
}
