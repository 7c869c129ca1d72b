/** Keeps the lists up to date with other tabs, devices and terminals. One tab listens, and tells the others. */

import { useEffect, useEffectEvent } from "react";
import { refreshLists } from "../api/library";
import { listen } from "../api/stream";
import type { Schema } from "../api/types";
import { useLibraryText } from "../i18n/library";
import { announce } from "./notifications";

type Update = Schema<"Update">;
const NAME = "yuba.updates";

export function useUpdates(): void {
  const w = useLibraryText();
  const tell = useEffectEvent((update: Update) => {
    for (const each of update.changed) void announce(each, w);
  });
  useEffect(() => {
    const others = new BroadcastChannel(NAME);
    const leaving = new AbortController();
    function take(update: Update) {
      // A hidden tab fetches what it shows when it is looked at again.
      if (!document.hidden) void refreshLists();
      tell(update);
    }
    function lead() {
      const close = listen<Update>(
        () => "/updates",
        (update) => {
          others.postMessage(update);
          take(update);
        },
        () => {},
      );
      return new Promise<void>((release) => leaving.signal.addEventListener("abort", () => release(close())));
    }
    others.onmessage = ({ data }) => take(data);
    // Plain HTTP has no locks. There each tab listens for itself, while it is looked at.
    let close: (() => void) | undefined;
    function listenIfSeen() {
      close?.();
      close = document.hidden
        ? undefined
        : listen(
            () => "/updates",
            take,
            () => {},
          );
    }
    if (navigator.locks) navigator.locks.request(NAME, { signal: leaving.signal }, lead).catch(() => {});
    else {
      listenIfSeen();
      document.addEventListener("visibilitychange", listenIfSeen, { signal: leaving.signal });
    }
    return () => {
      leaving.abort();
      close?.();
      others.close();
    };
  }, []);
}
