/** After an undo, a redo, a rewind or an application: the paths that were left alone, and why. */

import type { Restored, Selection } from "../api/types";
import { workApi } from "../api/work";
import { useDesk, useRestore } from "../conversation/desk";
import { lookUp } from "../i18n";
import { useWorkText } from "../i18n/work";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { Scrollable } from "../ui/Scrollable";
import { Verbatim } from "../ui/Verbatim";

const LISTED = 200;

export default function Outcome({ result, onClose }: { result: Restored; onClose: () => void }) {
  const w = useWorkText();
  const { id } = useDesk();
  const confirm = useRestore((selection: Selection) => workApi.undo(id, selection, true));
  const { selection, reasons } = result;
  const kinds = (["conflicts", "uncertain", "not_covered"] as const).filter((kind) => result[kind].length);
  return (
    <Dialog title={w.left} onClose={onClose}>
      <div className="space-y-4">
        {result.restored.length > 0 && <p>{w.done(result.restored.length)}</p>}
        {kinds.map((kind) => (
          <section key={kind} aria-label={w.outcomes[kind][0]} className="space-y-1">
            <h3 className="font-medium">{w.outcomes[kind][0]}</h3>
            <p className="pb-1 text-muted">{w.outcomes[kind][1]}</p>
            <Scrollable className="max-h-52 rounded-xl border bg-raised">
              <ul className="divide-y *:px-3 *:py-2">
                {result[kind].slice(0, LISTED).map((path) => {
                  const reason = lookUp(reasons, path);
                  return (
                    <li key={path} className="wrap-anywhere">
                      <p className="font-mono text-code">
                        <Verbatim text={path} />
                      </p>
                      {reason && <p className="text-xs text-muted">{lookUp(w.reasons, reason) ?? reason}</p>}
                    </li>
                  );
                })}
                {result[kind].length > LISTED && <li className="text-muted">{w.more(result[kind].length - LISTED)}</li>}
              </ul>
            </Scrollable>
          </section>
        ))}
        <Problem error={confirm.error} />
        <div className="flex justify-end gap-2">
          <Button data-autofocus onClick={onClose}>
            {selection ? w.leave : w.understood}
          </Button>
          {selection && (
            <Button variant="primary" busy={confirm.isPending} onClick={() => confirm.mutate(selection)}>
              {w.undoUncertain}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
