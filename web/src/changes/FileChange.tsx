/** One file of a review. Its diff is fetched when it is unfolded. */

import { useQuery } from "@tanstack/react-query";
import { Check, ChevronRight, Eye, Undo2 } from "lucide-react";
import { useMemo, useState } from "react";
import type { ChangedFile } from "../api/types";
import { changesQuery, type Scope } from "../api/work";
import { useDesk } from "../conversation/desk";
import { Diff, LONG_DIFF } from "../conversation/tools/Diff";
import { parseDiff } from "../conversation/tools/unified";
import { useWorkText } from "../i18n/work";
import { IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";
import { FileLine } from "./parts";

interface Of {
  file: ChangedFile;
  scope: Scope;
  version: string | null;
}

interface Props extends Of {
  /** It starts unfolded. */
  start: boolean;
  /** It is the one that the user came to see. */
  sought: boolean;
  disabled: boolean;
  onAct: () => void;
}

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

export function FileChange({ start, sought, disabled, onAct, ...of }: Props) {
  const w = useWorkText();
  const desk = useDesk();
  const [open, setOpen] = useState(start);
  const { file } = of;
  const scratch = of.scope === "scratch";
  return (
    <section ref={sought ? reveal : undefined} aria-label={file.path}>
      <div className="sticky top-0 flex items-center bg-panel pr-1.5">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex min-h-10 min-w-0 flex-1 items-center gap-2 px-3 py-1 -outline-offset-2"
        >
          <ChevronRight className={`text-muted ${open ? "rotate-90" : ""}`} />
          <FileLine file={file} />
        </button>
        <IconButton
          icon={Eye}
          label={w.viewFile(file.path)}
          disabled={file.kind === "folder" || file.status === (file.undone ? "added" : "removed")}
          onClick={() => desk.open({ tab: "files", path: file.path })}
        />
        <IconButton
          icon={scratch ? Check : Undo2}
          label={(scratch ? w.applyFile : w.undoFile)(file.path)}
          disabled={disabled || file.undone}
          onClick={onAct}
        />
      </div>
      {open && <Difference {...of} />}
    </section>
  );
}

function Difference({ file: { path, moved_from, modes }, scope, version }: Of) {
  const w = useWorkText();
  const { data, error, refetch } = useQuery(changesQuery(useDesk().id, scope, { path, version }));
  const file = data?.files.find((each) => each.path === path);
  const lines = useMemo(() => (file?.diff ? parseDiff(file.diff, path) : null), [file, path]);
  const facts = [moved_from && w.movedFrom(moved_from), modes && w.modes(modes), file && !lines && w.noDiff[file.kind]];
  return (
    <>
      {facts.some(Boolean) && (
        <p className="px-9 py-2.5 text-xs text-muted wrap-anywhere">{facts.filter(Boolean).join(" · ")}</p>
      )}
      {lines && <Diff lines={lines} fold={LONG_DIFF} />}
      {!data && !error && <Loading />}
      <div className="p-3 empty:hidden">
        <Problem error={error} onRetry={refetch} />
      </div>
    </>
  );
}
