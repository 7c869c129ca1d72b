/** Messages that no run has taken yet. */

import { CornerDownRight, ListPlus, X } from "lucide-react";
import type { ConversationDetail } from "../api/types";
import { useText } from "../i18n";
import { IconButton } from "../ui/Button";

export function Queue({
  queued,
  onWithdraw,
}: Pick<ConversationDetail, "queued"> & { onWithdraw: (runId: string) => void }) {
  const t = useText();
  return (
    queued.length > 0 && (
      <ul aria-label={t.composer.queued} className="max-h-32 divide-y overflow-y-auto rounded-xl border bg-panel">
        {queued.map(({ seq, text, attachments, steer, run_id }) => (
          <li key={seq} className="flex h-10 items-center gap-2 pr-1 pl-3">
            <span className="flex shrink-0 items-center gap-1.5 text-xs text-muted">
              {steer ? <CornerDownRight /> : <ListPlus />}
              {steer ? t.composer.steering : t.composer.followUp}
            </span>
            <span className="flex-1 truncate">
              {[text.slice(0, 500), ...attachments.map(({ media }) => media.name)].filter(Boolean).join(" + ")}
            </span>
            {!steer && run_id && <IconButton icon={X} label={t.composer.withdraw} onClick={() => onWithdraw(run_id)} />}
          </li>
        ))}
      </ul>
    )
  );
}
