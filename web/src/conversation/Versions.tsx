/** Where a conversation forks: steps through its versions, or shows them together. */

import { ChevronLeft, ChevronRight, Columns2 } from "lucide-react";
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

export function Versions({ fork: { after, ways, taken } }: { fork: Schema<"Fork"> }) {
  const w = useLibraryText();
  const step = (by: number) => {
    const way = ways[taken + by];
    return { disabled: !way, onClick: () => way && goTo(way.id) };
  };
  return (
    <fieldset aria-label={w.version(taken + 1, ways.length)} className="-mt-3 flex items-center justify-end text-muted">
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
