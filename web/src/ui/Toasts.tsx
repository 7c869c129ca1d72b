/** Short notices that leave by themselves, unless they are pointed at or hold the focus. */

import { X } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { failureOf } from "../api/client";
import { explain, useText } from "../i18n";
import { Button, IconButton } from "./Button";

interface Toast {
  id: number;
  text?: string;
  error?: unknown;
  action?: [label: string, run: () => void];
}

const STAYS_MS = 8000;
const MOST = 3;
const listeners = new Set<() => void>();
let toasts: Toast[] = [];
let count = 0;

function set(next: Toast[]) {
  toasts = next;
  for (const listener of listeners) listener();
}
function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
const add = (more: Omit<Toast, "id">) => set([...toasts, { id: ++count, ...more }].slice(-MOST));
const dismiss = (id: number) => set(toasts.filter((each) => each.id !== id));

export const toast = (text: string, action?: Toast["action"]) => add({ text, action });

/** For a failure whose control is no longer on the screen. */
export const toastError = (error: unknown) => add({ error });

export function Toasts() {
  const shown = useSyncExternalStore(subscribe, () => toasts);
  const layer = useRef<HTMLDivElement>(null);
  // As a popover that is shown anew, it lies above any dialog.
  useLayoutEffect(() => {
    layer.current?.togglePopover(false);
    layer.current?.togglePopover(shown.length > 0);
  }, [shown]);
  return (
    <div aria-live="polite">
      <div
        ref={layer}
        popover="manual"
        className="inset-x-3 top-14 bottom-auto mx-auto w-fit max-w-[min(30rem,100vw-1.5rem)] space-y-2 overflow-visible bg-transparent"
      >
        {shown.map((each) => (
          <Item key={each.id} {...each} />
        ))}
      </div>
    </div>
  );
}

function Item({ id, text, error, action }: Toast) {
  const t = useText();
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const timer = held ? undefined : setTimeout(dismiss, STAYS_MS, id);
    return () => clearTimeout(timer);
  }, [id, held]);
  const [headline, wayOut] = error ? explain(t, failureOf(error).kind) : [text];
  return (
    <div
      role="status"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
      className="flex items-center gap-1 rounded-xl border border-edge bg-raised py-1.5 pr-1.5 pl-4 text-ink shadow-float"
    >
      <p className="min-w-0 flex-1 py-1 pr-2 wrap-anywhere">
        <span className={error ? "font-medium text-danger" : ""}>{headline}</span>
        {wayOut && <span className="block text-muted">{wayOut}</span>}
      </p>
      {action && (
        <Button
          small
          variant="quiet"
          onClick={() => {
            dismiss(id);
            action[1]();
          }}
          className="shrink-0 font-medium text-accent!"
        >
          {action[0]}
        </Button>
      )}
      <IconButton icon={X} label={t.common.close} onClick={() => dismiss(id)} />
    </div>
  );
}
