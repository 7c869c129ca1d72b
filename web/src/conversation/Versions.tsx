/** Where a conversation forks: steps through its versions, or shows them together. */

import { ChevronLeft, ChevronRight, Columns2 } from "lucide-react";
import { useEffect, useRef } from "react";
import { organise } from "../api/library";
import type { Schema } from "../api/types";
import { moveDraft } from "../composer/files";
import { useLibraryText } from "../i18n/library";
import { navigate } from "../shell/router";
import { Button, IconButton } from "../ui/Button";
import { toastError } from "../ui/Toasts";

export function goTo(id: string): void {
  organise(id, { current: true }).catch(toastError);
  moveDraft(location.pathname.split("/")[2] ?? id, id);
  navigate(`/c/${id}`);
}

/** Another version is another screen, and its arrow is to have the focus that this one had. */
let stepped: { after: number; by: number } | undefined;

export function Versions({ fork: { after, ways, taken } }: { fork: Schema<"Fork"> }) {
  const w = useLibraryText();
  const step = (by: number) => {
    const way = ways[taken + by];
    function onClick() {
      stepped = { after, by };
      if (way) goTo(way.id);
    }
    return { disabled: !way, onClick };
  };
  const group = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (stepped?.after !== after) return;
    const [previous, next] = group.current?.querySelectorAll("button") ?? [];
    const arrow = (stepped.by < 0 ? [previous, next] : [next, previous]).find((each) => !each?.disabled);
    stepped = undefined;
    requestAnimationFrame(() => arrow?.focus());
  }, [after]);
  return (
    <fieldset
      ref={group}
      aria-label={w.version(taken + 1, ways.length)}
      className="-mt-3 flex items-center justify-end text-muted"
    >
      <IconButton icon={ChevronLeft} label={w.previous} {...step(-1)} />
      <span className="text-xs tabular-nums">
        {taken + 1} / {ways.length}
      </span>
      <IconButton icon={ChevronRight} label={w.next} {...step(1)} />
      <Button
        small
        variant="quiet"
        icon={Columns2}
        onClick={() => navigate(`${location.pathname}#compare-${after}`)}
        className="text-xs!"
      >
        {w.sideBySide}
      </Button>
    </fieldset>
  );
}
