/** A menu beside the button that opened it. It is modal, so it also works from within a drawer. */

import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";

export interface Action {
  label: string;
  icon: LucideIcon;
  run: () => void;
  danger?: boolean;
}

const MARGIN = 8;

export function Menu({ anchor, actions, onClose }: { anchor: HTMLElement; actions: Action[]; onClose: () => void }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const menu = ref.current;
    if (!menu) return;
    const { left, top, bottom } = anchor.getBoundingClientRect();
    menu.showModal();
    const fitsBelow = bottom + menu.offsetHeight + MARGIN < innerHeight;
    menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
    menu.style.top = `${Math.max(MARGIN, fitsBelow ? bottom + 4 : top - menu.offsetHeight - 4)}px`;
    return () => menu.close();
  }, [anchor]);
  function onKeyDown(event: KeyboardEvent) {
    const items = [...event.currentTarget.querySelectorAll("button")];
    const at = items.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    items.at(to)?.focus();
  }
  return (
    <dialog
      ref={ref}
      aria-label={anchor.ariaLabel ?? undefined}
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
      className="inset-auto min-w-52 rounded-xl border border-edge bg-raised text-ink shadow-float backdrop:bg-transparent"
    >
      <div role="menu" onKeyDown={onKeyDown} className="p-1.5">
        {actions.map(({ label, icon: Icon, run, danger }) => (
          <button
            key={label}
            type="button"
            role="menuitem"
            onClick={() => {
              ref.current?.close();
              onClose();
              run();
            }}
            className={`flex h-9 w-full items-center gap-2.5 rounded-lg px-2.5 whitespace-nowrap -outline-offset-2 hover:bg-hover ${danger ? "text-danger" : ""}`}
          >
            <Icon className={danger ? "" : "text-muted"} />
            {label}
          </button>
        ))}
      </div>
    </dialog>
  );
}
