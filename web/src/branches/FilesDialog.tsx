/** Asks what is to become of the files that the version being replaced has changed. */

import { useMutation } from "@tanstack/react-query";
import { FileCheck, Undo2 } from "lucide-react";
import { refreshFiles } from "../api/queries";
import { workApi } from "../api/work";
import { useDesk } from "../conversation/desk";
import { useBranchText } from "../i18n/branches";
import { Dialog } from "../ui/Dialog";
import { Options } from "../ui/Options";
import { Problem } from "../ui/Problem";

const ICONS = { undo: Undo2, keep: FileCheck };

export default function FilesDialog({ since, settle }: { since: number; settle: (go: boolean) => void }) {
  const b = useBranchText();
  const { id, report } = useDesk();
  const undo = useMutation({
    mutationFn: () => workApi.undo(id, { after: since }).finally(() => refreshFiles(id)),
    // If any file was left as it is, the user must see that before anything else works on it.
    onSuccess(result) {
      report(result);
      settle(!(result.conflicts.length + result.uncertain.length));
    },
  });
  return (
    <Dialog title={b.filesTitle} onClose={() => settle(false)}>
      <fieldset disabled={undo.isPending} className="min-w-0 space-y-3">
        <p className="text-muted">{b.filesLead}</p>
        <Options
          label={b.filesTitle}
          options={(["undo", "keep"] as const).map((value) => ({
            value,
            icon: ICONS[value],
            label: b.files[value][0] ?? "",
            description: b.files[value][1],
          }))}
          onChoose={(way) => (way === "undo" ? undo.mutate() : settle(true))}
          className="rounded-xl border bg-raised p-1.5"
        />
        <Problem error={undo.error} />
      </fieldset>
    </Dialog>
  );
}
