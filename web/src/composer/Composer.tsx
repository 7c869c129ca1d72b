/** The message box. Its text stays until the server has acknowledged it. */

import { useMutation } from "@tanstack/react-query";
import { ArrowUp, CornerDownRight, ListPlus, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { NewMessage } from "../api/types";
import { useText } from "../i18n";
import type { Trouble } from "../speech/Dictation";
import { useSpeechOffer } from "../speech/offer";
import { Button, IconButton } from "../ui/Button";
import { TextArea } from "../ui/Input";
import { onDemand } from "../ui/OnDemand";
import { Problem } from "../ui/Problem";
import { Attach, pasteFiles } from "./Attach";
import { useCompletion } from "./completion";
import { useDraft } from "./draft";
import { dropFiles, setArrivals, useFiles } from "./files";
import { draftIdOf, type Place, useSlash } from "./slash";
import { isCommand } from "./syntax";

const CommandReply = onDemand(() => import("./CommandReply"));
const Tray = onDemand(() => import("../attachments/Tray"));
const Dictation = onDemand(() => import("../speech/Dictation"));
const BOX_ID = "composer";

/** On a touch screen, focus raises a keyboard over the page, and Enter is the only way to break a line. */
const isTouch = () => matchMedia("(pointer: coarse)").matches;

export function focusComposer(): void {
  if (!isTouch()) document.getElementById(BOX_ID)?.focus();
}

interface Props {
  place: Place;
  send: (message: NewMessage, key: string) => Promise<unknown>;
  /** Not called if the user has left in the meantime. */
  onSent?: () => void;
  onClear?: () => void;
  /** Given while a run is going. While it is `asking` a question, steering it answers that. */
  run?: { stop: () => void; stopping: boolean; asking: boolean };
  children: ReactNode;
}

export function Composer({ place, send, onSent, onClear, run, children }: Props) {
  const t = useText();
  const draftId = draftIdOf(place);
  const draft = useDraft(draftId);
  const files = useFiles(draftId);
  const speech = useSpeechOffer(true);
  const [trouble, setTrouble] = useState<Trouble>();
  /** Set if the user sent the message while its files were still arriving. */
  const [held, setHeld] = useState<{ steer: boolean }>();
  const box = useRef<HTMLTextAreaElement>(null);
  const root = useRef<HTMLDivElement>(null);
  const sending = useMutation({
    mutationFn: (message: NewMessage) => send(...draft.request(message)),
    onSuccess(_, { content, attachments = [] }) {
      draft.sent(content);
      dropFiles(draftId, attachments.map(String));
    },
  });
  const slash = useSlash(place, draft.sent, onClear);
  const completion = useCompletion(box, draft, place);
  const arriving = files.arrivals.some(({ error }) => !error);
  const blank = !draft.text.trim() && !files.ready.length && !arriving;
  const commanding = isCommand(draft.text);
  const pending = sending.isPending || slash.isPending || Boolean(held && arriving);

  useEffect(focusComposer, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the height follows the text
  useLayoutEffect(() => {
    if (!box.current || CSS.supports("field-sizing", "content")) return;
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [draft.text]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, when the last file has arrived or been refused
  useEffect(() => {
    if (!held || arriving) return;
    setHeld(undefined);
    if (!files.arrivals.length) submit(held.steer);
  }, [held, arriving]);

  function submit(steer: boolean) {
    const answering = steer && run?.asking;
    if (blank || pending || (answering && !draft.text.trim())) return;
    if (arriving && !commanding && !answering) return setHeld({ steer });
    if (!arriving) setArrivals(draftId, []);
    const attachments = answering ? [] : files.ready.map(({ id }) => id);
    completion.typedAt();
    slash.dismiss();
    sending.reset();
    setTrouble(undefined);
    if (commanding) slash.run(draft.text);
    else sending.mutate({ content: draft.text, steer, attachments }, { onSuccess: onSent });
    focusComposer();
  }
  function onKeyDown(event: KeyboardEvent) {
    if (completion.onKey(event)) return event.preventDefault();
    if (event.key === "Escape") (slash.reply ? slash.dismiss : run?.stop)?.();
    if (/^Arrow(Up|Down)$/.test(event.key) && !draft.text.trim() && choose()) return event.preventDefault();
    if (event.key !== "Enter" || event.shiftKey || (isTouch() && !event.ctrlKey && !event.metaKey)) return;
    event.preventDefault();
    submit(Boolean(run) && !event.altKey);
  }
  /** Moves the focus to the choices of a command's reply, if it has any. */
  function choose(): boolean {
    const option = root.current?.querySelector<HTMLElement>("[role=option][tabindex='0']");
    option?.focus();
    return Boolean(option);
  }
  function stop() {
    run?.stop();
    focusComposer();
  }

  return (
    <div ref={root} className="space-y-2">
      {slash.reply && (
        <CommandReply
          reply={slash.reply}
          onChoose={(line) => {
            if (!pending) slash.run(line);
            focusComposer();
          }}
          onClose={() => {
            slash.dismiss();
            focusComposer();
          }}
        />
      )}
      <Problem error={slash.error ?? sending.error} />
      {trouble && <Problem {...trouble} />}
      <div className="relative rounded-2xl border border-edge bg-raised shadow-soft has-[textarea:focus]:border-accent/70">
        {completion.menu}
        {files.ready.length + files.arrivals.length > 0 && (
          <Tray
            {...files}
            place={place}
            answering={Boolean(run?.asking)}
            onRemoved={() => {
              setHeld(undefined);
              focusComposer();
            }}
          />
        )}
        <TextArea
          {...completion.boxProps}
          ref={box}
          id={BOX_ID}
          rows={1}
          aria-label={t.composer.label}
          placeholder={
            run ? (run.asking ? t.composer.placeholderAsking : t.composer.placeholderBusy) : t.composer.placeholder
          }
          value={draft.text}
          onChange={({ target }) => {
            draft.set(target.value);
            completion.typedAt(target.selectionEnd);
          }}
          onKeyDown={onKeyDown}
          onPaste={(event) => pasteFiles(draftId, event)}
          className="block field-sizing-content max-h-[35dvh] min-h-13 w-full resize-none px-4 pt-3.5 pb-2 text-base outline-none md:text-body"
        />
        <div className="flex flex-wrap items-center justify-end gap-1.5 px-2 pb-2">
          <div className="flex min-w-0 flex-1 basis-64 items-center">
            <Attach draftId={draftId} onAdded={focusComposer} />
            {children}
          </div>
          <div className="flex gap-1.5">
            {speech?.dictation && <Dictation draftId={draftId} onTrouble={setTrouble} onDone={focusComposer} />}
            {run && !blank && !commanding && (
              <>
                <Button small icon={ListPlus} title={t.composer.queueHint} onClick={() => submit(false)}>
                  {t.composer.queue}
                </Button>
                <Button
                  small
                  variant="primary"
                  icon={CornerDownRight}
                  title={run.asking ? undefined : t.composer.steerHint}
                  onClick={() => submit(true)}
                >
                  {run.asking ? t.question.submit : t.composer.steer}
                </Button>
              </>
            )}
            {run && !commanding ? (
              <IconButton
                key="stop"
                variant="secondary"
                icon={Square}
                label={t.composer.stop}
                title={`${t.composer.stop} (Esc)`}
                busy={run.stopping}
                onClick={stop}
                className="*:size-3 *:fill-current disabled:*:fill-none"
              />
            ) : (
              <IconButton
                variant="primary"
                icon={ArrowUp}
                label={t.composer.send}
                disabled={blank}
                busy={pending}
                onClick={() => submit(false)}
              />
            )}
          </div>
        </div>
      </div>
    </div>
  );
}
