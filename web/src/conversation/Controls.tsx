/** Below the messages: what is queued, and the composer with this conversation's settings. */

import { Archive, Trash2 } from "lucide-react";
import { useState } from "react";
import { organise } from "../api/library";
import { refreshConversation, useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail, NewMessage } from "../api/types";
import { Composer } from "../composer/Composer";
import { type Choices, Pickers } from "../composer/Pickers";
import { RivalPicker, waysOf } from "../composer/Rivals";
import { Sign, WaySigns, Ways } from "../composer/Ways";
import { useLibraryText } from "../i18n/library";
import { navigate } from "../shell/router";
import { Problem } from "../ui/Problem";
import { toastError } from "../ui/Toasts";
import { useDesk } from "./desk";
import { Queue } from "./Queue";
import { isGoing } from "./run";
import { Signs } from "./Signs";
import { startBranches } from "./useBranching";

interface Props {
  detail: ConversationDetail;
  onSent: () => void;
  onClear: () => void;
}

export function Controls({ detail, onSent, onClear }: Props) {
  const { open } = useDesk();
  const { id, run_id: runId, queued } = detail;
  const change = useCommand(id, (choices: Partial<Choices>) => api.change(id, choices));
  const [rivals, setRivals] = useState<string[]>([]);
  const w = useLibraryText();
  const cancel = useCommand(id, api.cancel);
  const question = detail.requests.find(({ type }) => type === "question_asked");
  const run =
    runId && isGoing(detail)
      ? {
          stop: () => cancel.mutate(runId),
          stopping: cancel.isPending && cancel.variables === runId,
          asking: Boolean(question),
        }
      : undefined;

  const choices = change.isPending ? { ...detail, ...change.variables } : detail;

  async function send(message: NewMessage, key: string) {
    let to = `/c/${id}`;
    // A mode that was picked a moment ago must hold for this message.
    if (change.isPending) await api.change(id, change.variables);
    if (message.steer && runId && question)
      await api.answer(runId, { call_id: question.call_id, text: message.content });
    else if (rivals.length && !run && !choices.scratch) {
      const { content, attachments } = message;
      to = (await startBranches(id, { content, attachments, ways: waysOf(choices, rivals) }, key)).path;
      setRivals([]);
    } else await api.send(id, message, key);
    if (location.pathname === `/c/${id}`) navigate(to);
    if (change.isError) change.reset();
    if (cancel.isError) cancel.reset();
    void refreshConversation(id);
  }

  return (
    <div className="column shrink-0 space-y-2 pb-1 md:pb-2">
      <Problem error={change.error ?? (queued.length || run ? cancel.error : null)} />
      <Queue queued={queued} onWithdraw={cancel.mutate} />
      {(detail.deleted_at || detail.archived) && (
        <Sign
          icon={detail.deleted_at ? Trash2 : Archive}
          text={detail.deleted_at ? w.isDeleted : w.isArchived}
          action={[w.restore, () => organise(id, { deleted: false, archived: false }).catch(toastError)]}
        />
      )}
      <WaySigns choices={detail} onChange={change.mutate} onReview={() => open({ tab: "changes", scope: "scratch" })} />
      <Composer place={{ conversation_id: id }} send={send} onSent={onSent} onClear={onClear} run={run}>
        <Pickers choices={choices} onChange={change.mutate} />
      </Composer>
      <Ways choices={choices} onChange={change.mutate} busy={change.isPending}>
        <Signs />
        {!run && !choices.scratch && <RivalPicker rivals={rivals} onChange={setRivals} />}
      </Ways>
    </div>
  );
}
