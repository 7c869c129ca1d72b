/** Starts branches from a conversation's messages, asking first if files have changed since. */

import { createContext, useCallback, useRef, useState } from "react";
import { organise, refreshLists } from "../api/library";
import { api } from "../api/routes";
import type { NewBranches } from "../api/types";
import { newKey } from "../composer/draft";
import { moveDraft } from "../composer/files";
import { navigate } from "../shell/router";
import { onDemand } from "../ui/OnDemand";
import { changedSince, type Timeline } from "./timeline";

const FilesDialog = onDemand(() => import("../branches/FilesDialog"));

/** Resolves to whether it was started. A branch that is `inline` opens under its reply, and the screen stays. */
type Start = (request: NewBranches & { message: number }, inline?: boolean) => Promise<boolean>;

/** Null where messages are shown inside a branch's card. */
export const Branching = createContext<Start | null>(null);

export async function startBranches(id: string, request: NewBranches, key = newKey()) {
  const { items } = await api.branch(id, request, key);
  const [{ conversation_id, after }] = items as [(typeof items)[number]];
  void refreshLists();
  return { after, id: conversation_id, path: `/c/${conversation_id}${items.length > 1 ? `#compare-${after}` : ""}` };
}

export function useBranching(id: string, timeline: Timeline) {
  const [inline, setInline] = useState<number>();
  const [asking, setAsking] = useState<{ since: number; settle: (go: boolean) => void }>();
  const latest = useRef(timeline);
  latest.current = timeline;
  const start = useCallback<Start>(
    async (request, staying) => {
      const since = staying ? undefined : changedSince(latest.current, request.message);
      if (since !== undefined) {
        const go = await new Promise<boolean>((settle) => setAsking({ since, settle }));
        setAsking(undefined);
        if (!go) return false;
      }
      const made = await startBranches(id, request);
      if (staying) {
        setInline(made.after);
        await organise(id, { current: true });
      } else {
        moveDraft(id, made.id);
        navigate(made.path);
      }
      return true;
    },
    [id],
  );
  return { start, inline, setInline, dialog: asking && <FilesDialog {...asking} /> };
}
