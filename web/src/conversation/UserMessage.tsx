import { useState } from "react";
import { useText } from "../i18n";
import { Button } from "../ui/Button";
import { onDemand } from "../ui/OnDemand";
import { ON_HOVER, PinButton } from "./Pin";
import { RewindButton } from "./RewindButton";
import type { UserEntry } from "./timeline";

const Attachments = onDemand(() => import("../attachments/Attachments"));
const FOLD = /^(?:[^\n]{0,200}\n?){0,16}/u;

/** Shown as it was typed. A long paste is folded. */
export function UserMessage({ seq, text, attachments }: UserEntry) {
  const t = useText();
  const [whole, setWhole] = useState(false);
  const shown = whole ? text : (FOLD.exec(text)?.[0] ?? text);
  return (
    <article data-role="user" className="group flex items-end justify-end gap-1 py-2">
      <RewindButton seq={seq} text={text} className={`mb-1 -mr-1 ${ON_HOVER}`} />
      <PinButton seq={seq} shy className="mb-1" />
      <div className="max-w-[85%] min-w-0 rounded-2xl bg-hover px-4 py-2">
        {attachments.length > 0 && <Attachments attachments={attachments} />}
        <p dir="auto" className="text-body wrap-break-word whitespace-pre-wrap">
          {shown}
        </p>
        {shown !== text && (
          <Button small variant="quiet" aria-expanded={false} onClick={() => setWhole(true)} className="-ml-2">
            {t.conversation.showAll}
          </Button>
        )}
      </div>
    </article>
  );
}
