/** What the card after a run and the review both show. */

import { GitBranch, TriangleAlert } from "lucide-react";
import type { ChangedFile, Review } from "../api/types";
import { Counts } from "../conversation/tools/Diff";
import { useWorkText } from "../i18n/work";
import { Tag } from "../ui/Section";
import { Verbatim } from "../ui/Verbatim";

const MARKS = { added: ["A", "text-success"], changed: ["M", "text-warning"], removed: ["D", "text-danger"] };

export const canUndo = ({ files, total }: Review) => total > files.length || files.some(({ undone }) => !undone);

export function StatusMark({ status }: Pick<ChangedFile, "status">) {
  const name = useWorkText().statuses[status];
  const [letter, colour] = MARKS[status];
  return (
    <span role="img" aria-label={name} title={name} className={`shrink-0 font-mono text-xs font-semibold ${colour}`}>
      {letter}
    </span>
  );
}

export function FileLine({ file }: { file: ChangedFile }) {
  const w = useWorkText();
  return (
    <>
      <StatusMark status={file.status} />
      <span
        className={`min-w-0 flex-1 text-left font-mono text-code/5 wrap-anywhere ${file.undone ? "text-muted line-through" : ""}`}
      >
        <Verbatim text={file.path} />
      </span>
      {file.uncertain && !file.undone && <span className="shrink-0 text-xs text-warning">{w.uncertain}</span>}
      {file.undone ? (
        <Tag>{w.undone}</Tag>
      ) : file.kind === "text" ? (
        <Counts {...file} />
      ) : (
        <Tag>{w.kinds[file.kind]}</Tag>
      )}
    </>
  );
}

export function Totals({ review: { files, total } }: { review: Review }) {
  const w = useWorkText();
  const sum = (side: "added" | "removed") => files.reduce((sum, file) => sum + (file.undone ? 0 : file[side]), 0);
  return (
    <p className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 font-medium">
      {w.changed(total)}
      {sum("added") + sum("removed") > 0 && <Counts added={sum("added")} removed={sum("removed")} />}
    </p>
  );
}

/** What undo cannot do or must ask about, and how git stands. Only the first `named` uncovered paths are named. */
export function Remarks({ review, named, scratch }: { review: Review; named: number; scratch?: boolean }) {
  const w = useWorkText();
  const { files, not_covered: uncovered, git } = review;
  const uncertain = files.filter((file) => file.uncertain && !file.undone).length;
  return (
    <div className="space-y-1 px-3 py-2 text-xs text-muted *:flex *:gap-2 empty:hidden [&_svg]:mt-px [&_svg]:size-3.5!">
      {uncertain > 0 && (
        <p>
          <TriangleAlert className="text-warning" />
          {w.uncertainCount(uncertain)}
        </p>
      )}
      {uncovered.length > 0 && (
        <p>
          <TriangleAlert className="text-warning" />
          <span className="wrap-anywhere">
            {scratch ? w.notApplied : w.notCovered} <Verbatim text={uncovered.slice(0, named).join(", ")} />{" "}
            {uncovered.length > named && w.more(uncovered.length - named)}
          </span>
        </p>
      )}
      {git && (
        <p className="wrap-anywhere">
          <GitBranch role="img" aria-label="git" />
          {w.git(git.branch, git.tracked, git.untracked)}
        </p>
      )}
    </div>
  );
}
