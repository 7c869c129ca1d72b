/** The unsent text of a conversation, which outlives a reload, and the key that makes sending it twice safe. */

import { useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { NewMessage } from "../api/types";
import { recall, remember } from "../ui/storage";

const changes = new EventTarget();

// `crypto.randomUUID` is missing on plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const draftOf = (id: string) => recall(`draft.${id}`);

export function rewrite(id: string, text: string) {
  remember(`draft.${id}`, text);
  changes.dispatchEvent(new Event(id));
}

/** Puts text in a conversation's composer, ahead of whatever is there. */
export function offerDraft(id: string, text: string): void {
  const present = draftOf(id);
  if (present !== text) rewrite(id, present.trim() ? `${text}\n\n${present}` : text);
}

export function appendToDraft(id: string, text: string): void {
  rewrite(id, draftOf(id).replace(/\S$/, "$& ") + text);
}

export function useDraft(id: string) {
  const name = `draft.${id}`;
  const [text, setText] = useState(() => recall(name));
  const attempt = useRef<[NewMessage, string]>(undefined);

  useEffect(() => {
    const read = () => setText(draftOf(id));
    changes.addEventListener(id, read);
    return () => changes.removeEventListener(id, read);
  }, [id]);

  function set(value: string) {
    setText(value);
    remember(name, value);
  }

  return {
    text,
    set,
    /** Each try at the same message is the same request: one whose reply was lost may have arrived, and begun a run. */
    request(message: NewMessage): [NewMessage, string] {
      const gist = (each: NewMessage) => JSON.stringify([each.content, each.attachments]);
      if (!attempt.current || gist(attempt.current[0]) !== gist(message)) attempt.current = [message, newKey()];
      return attempt.current;
    },
    /** Drops what was sent, and keeps whatever was typed while it was on its way. */
    sent(sentText: string) {
      const now = recall(name);
      attempt.current = undefined;
      // At once, or a key pressed before the next render would bring the old text back with it.
      flushSync(() => set(now.startsWith(sentText) ? now.slice(sentText.length) : now));
    },
  };
}
