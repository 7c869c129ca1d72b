import { Pencil } from "lucide-react";
import { use, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { useTimes } from "../i18n/times";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { onDemand } from "../ui/OnDemand";
import { LanguageButton } from "./LanguageButton";
import { ON_HOVER, PinButton, Pins } from "./Pin";
import { RewindButton } from "./RewindButton";
import type { UserEntry } from "./timeline";
import { Branching } from "./useBranching";

const Attachments = onDemand(() => import("../attachments/Attachments"));
const BranchForm = onDemand(() => import("../branches/BranchForm"));
const FOLD = /^(?:[^\n]{0,200}\n?){0,16}/u;

/** Shown as it was typed. A long paste is folded. */
export function UserMessage({ message }: { message: UserEntry }) {
  const t = useText();
  const w = useLibraryText();
  const { moment } = useTimes();
  const { seq, at, attachments, translation } = message;
  const canBranch = Boolean(use(Branching));
  const isPinned = use(Pins).pins[seq];
  const [whole, setWhole] = useState(false);
  const [editing, setEditing] = useState(false);
  const [inEnglish, setInEnglish] = useState(false);
  const pencil = useRef<HTMLButtonElement>(null);
  const text = (inEnglish && translation) || message.text;
  const shown = whole ? text : (FOLD.exec(text)?.[0] ?? text);
  function stopEditing() {
    flushSync(() => setEditing(false));
    pencil.current?.focus();
  }
  if (editing) return <BranchForm seq={seq} edited={message} onClose={stopEditing} />;
  return (
    <article data-role="user" data-seq={seq} className="group flex flex-col items-end pt-2">
      <div className="max-w-[85%] min-w-0 rounded-2xl bg-hover px-4 py-2">
        {attachments.length > 0 && <Attachments attachments={attachments} />}
        <p dir="auto" lang={inEnglish ? "en" : undefined} className="text-body wrap-break-word whitespace-pre-wrap">
          {shown}
        </p>
        {shown !== text && (
          <Button small variant="quiet" aria-expanded={false} onClick={() => setWhole(true)} className="-ml-2">
            {t.conversation.showAll}
          </Button>
        )}
      </div>
      {canBranch && (
        <footer className={`-mb-2 flex items-center ${isPinned || inEnglish ? "" : ON_HOVER}`}>
          <time className="px-1.5 text-xs text-muted">{moment(at)}</time>
          {translation && <LanguageButton inEnglish={inEnglish} onChange={setInEnglish} />}
          <CopyButton text={text} label={w.copy} />
          <IconButton ref={pencil} icon={Pencil} label={w.edit} onClick={() => setEditing(true)} />
          <RewindButton seq={seq} text={message.text} attachments={attachments} />
          <PinButton seq={seq} />
        </footer>
      )}
    </article>
  );
}
