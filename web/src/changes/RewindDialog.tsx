/** Goes back to a message: here, with or without the files, or in a fork. */

import { useMutation } from "@tanstack/react-query";
import { GitFork, History, MessageSquare } from "lucide-react";
import { flushSync } from "react-dom";
import { refreshConversation } from "../api/queries";
import type { ConversationDetail } from "../api/types";
import { workApi } from "../api/work";
import { focusComposer } from "../composer/Composer";
import { offerDraft } from "../composer/draft";
import { offerFiles } from "../composer/files";
import { type RewindPoint, useDesk } from "../conversation/desk";
import { isGoing } from "../conversation/run";
import { useText } from "../i18n";
import { useWorkText } from "../i18n/work";
import { navigate } from "../shell/router";
import { Dialog } from "../ui/Dialog";
import { Options } from "../ui/Options";
import { Problem } from "../ui/Problem";

const ICONS = { both: History, chat: MessageSquare, fork: GitFork };
type Way = keyof typeof ICONS;

interface Props {
  detail: ConversationDetail;
  point: RewindPoint;
  onClose: () => void;
}

export default function RewindDialog({ detail, point: { seq, text, attachments = [], last }, onClose }: Props) {
  const t = useText();
  const w = useWorkText();
  const { id, report } = useDesk();
  const go = useMutation({
    async mutationFn(way: Way) {
      if (way === "fork") {
        const made = await workApi.fork(id, seq);
        if (text) offerDraft(made.id, text);
        offerFiles(made.id, attachments);
        void refreshConversation(made.id);
        return navigate(`/c/${made.id}`);
      }
      const result = await workApi.rewind(id, seq, way === "both");
      if (result.draft) offerDraft(id, result.draft);
      offerFiles(id, attachments);
      flushSync(onClose);
      focusComposer();
      report(result);
    },
  });
  const ways: Way[] = last ? ["fork"] : ["both", "chat", "fork"];
  return (
    <Dialog title={t.history.from} onClose={onClose}>
      <div className="space-y-3">
        {text && <p className="line-clamp-3 border-l-2 pl-3 wrap-anywhere">{text.slice(0, 600)}</p>}
        <p className="text-muted">
          {isGoing(detail) ? w.busy : last ? w.nothingAfter : text !== undefined ? w.before : w.after}
        </p>
        <fieldset disabled={go.isPending || isGoing(detail)} className="min-w-0 disabled:opacity-50">
          <Options
            label={t.history.from}
            options={ways.map((way) => ({
              value: way,
              icon: ICONS[way],
              label: w.ways[way][0],
              description: w.ways[way][1],
            }))}
            onChoose={go.mutate}
            className="rounded-xl border bg-raised p-1.5"
          />
        </fieldset>
        <Problem error={go.error} />
      </div>
    </Dialog>
  );
}
