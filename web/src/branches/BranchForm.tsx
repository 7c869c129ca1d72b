/** Edits a message of the user's, or asks something else after a reply, with a choice of models. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, use, useEffect, useRef, useState } from "react";
import { conversationQuery } from "../api/queries";
import type { ConversationDetail } from "../api/types";
import Tray from "../attachments/Tray";
import { Attach, pasteFiles } from "../composer/Attach";
import { draftOf, offerDraft, useDraft } from "../composer/draft";
import { discardDraft, filesOf, offerFiles, useFiles } from "../composer/files";
import { type ModelChoices, ModelPicker } from "../composer/ModelPicker";
import { RivalPicker, waysOf } from "../composer/Rivals";
import { useDesk } from "../conversation/desk";
import type { UserEntry } from "../conversation/timeline";
import { Branching } from "../conversation/useBranching";
import { useText } from "../i18n";
import { useBranchText } from "../i18n/branches";
import { useLibraryText } from "../i18n/library";
import { Button } from "../ui/Button";
import { TextArea } from "../ui/Input";
import { Problem } from "../ui/Problem";

export const BOX = "block field-sizing-content max-h-[40dvh] w-full resize-none text-base outline-none md:text-body";

export const isSending = (event: KeyboardEvent) =>
  event.key === "Enter" && !event.shiftKey && (event.ctrlKey || event.metaKey || matchMedia("(pointer: fine)").matches);

export default function BranchForm({ seq, edited, onClose }: { seq: number; edited?: UserEntry; onClose: () => void }) {
  const t = useText();
  const w = useLibraryText();
  const b = useBranchText();
  const start = use(Branching);
  const { id } = useDesk();
  const { model, thinking, search } = useQuery(conversationQuery(id)).data as ConversationDetail;
  const [choices, setChoices] = useState<ModelChoices>({ model, thinking, search });
  const [rivals, setRivals] = useState<string[]>([]);
  // What is typed here outlives a reload, until it is sent or cancelled.
  const [draftId] = useState(() => {
    const own = `${id}.${seq}`;
    if (edited && !draftOf(own) && !filesOf(own).length) {
      offerDraft(own, edited.text);
      offerFiles(own, edited.attachments);
    }
    return own;
  });
  const { text, set: setText } = useDraft(draftId);
  const files = useFiles(draftId);
  const attachments = files.ready.map((each) => each.id);
  const isBlank = !text.trim() && !attachments.length;
  function close() {
    discardDraft(draftId);
    onClose();
  }
  const box = useRef<HTMLTextAreaElement>(null);
  const focus = () => box.current?.focus();
  const sending = useMutation({
    async mutationFn() {
      const request = { message: seq, content: isBlank ? null : text, attachments, ways: waysOf(choices, rivals) };
      if (await start?.(request, !edited && !isBlank)) close();
    },
  });
  const ready = !sending.isPending && !(edited && isBlank) && files.arrivals.every(({ error }) => error);
  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") close();
    if (!isSending(event)) return;
    event.preventDefault();
    if (ready && !isBlank) sending.mutate();
  }
  return (
    <section aria-label={edited ? w.edit : w.branch} className="space-y-2 py-1">
      <div className="rounded-2xl border border-edge bg-raised has-[textarea:focus]:border-accent/70">
        {files.ready.length + files.arrivals.length > 0 && (
          <Tray {...files} place={{ new: choices }} draftId={draftId} answering={false} onRemoved={focus} />
        )}
        <TextArea
          ref={box}
          dir="auto"
          aria-label={edited ? w.edit : b.branchLabel}
          placeholder={edited ? undefined : b.branchHint}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
          onPaste={(event) => pasteFiles(draftId, event)}
          className={`${BOX} min-h-16 px-4 pt-3 pb-2`}
        />
        <div className="flex flex-wrap items-center justify-end gap-1.5 px-2 pb-2">
          <div className="flex min-w-0 flex-1 basis-48 items-center">
            <Attach noDrop draftId={draftId} onAdded={focus} />
            <ModelPicker choices={choices} onChange={(more) => setChoices({ ...choices, ...more })} />
            <RivalPicker rivals={rivals} onChange={setRivals} />
          </div>
          <Button small onClick={close}>
            {t.common.cancel}
          </Button>
          <Button small variant="primary" disabled={!ready} busy={sending.isPending} onClick={() => sending.mutate()}>
            {isBlank && !edited ? b.again : t.composer.send}
          </Button>
        </div>
      </div>
      <p className="px-4 text-xs text-muted">{edited ? b.editHint : b.againHint}</p>
      <Problem error={sending.error} />
    </section>
  );
}
