/** One message of the model: its reasoning, its text and its tool calls. */

import { useMutation } from "@tanstack/react-query";
import { GitBranch, RefreshCw, Scissors } from "lucide-react";
import { use, useRef, useState } from "react";
import type { ConversationDetail, Of } from "../api/types";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { Markdown } from "../markdown/Markdown";
import ReadAloud from "../speech/ReadAloud";
import { IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { onDemand } from "../ui/OnDemand";
import { toastError } from "../ui/Toasts";
import { AnswerDetails, StepDetails } from "./Details";
import { LanguageButton } from "./LanguageButton";
import { PinButton } from "./Pin";
import { Reasoning } from "./Reasoning";
import { RewindButton } from "./RewindButton";
import { Sources } from "./Sources";
import type { ReplyEntry } from "./timeline";
import { Call } from "./tools/Call";
import { Branching } from "./useBranching";

const BranchForm = onDemand(() => import("../branches/BranchForm"));

export function Reply({ reply, latestOf }: { reply: ReplyEntry; latestOf?: ConversationDetail }) {
  const t = useText();
  const { message, translation } = reply;
  const [inEnglish, setInEnglish] = useState(false);
  const parts: ReplyEntry["parts"] =
    translation && !inEnglish
      ? [...reply.parts.filter(({ type }) => type !== "text"), { type: "text", text: translation, native: null }]
      : reply.parts;
  const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
  const searches = parts.filter((part) => part.type === "searched");
  const step = parts.some((part) => part.type === "tool_call");
  return (
    <article
      data-role="assistant"
      data-seq={message?.seq}
      className={`group relative flex flex-col gap-3 ${step ? "max-md:pr-4" : ""}`}
    >
      {parts.map((part, index) => {
        const streaming = !message && index === parts.length - 1;
        if (part.type === "tool_call") return <Call key={part.id} call={part} reply={reply} latestOf={latestOf} />;
        if (part.type !== "text" && part.type !== "reasoning") return null;
        const Part = part.type === "text" ? Markdown : Reasoning;
        return part.text.trim() && <Part key={index} text={part.text} streaming={streaming} />;
      })}
      {searches.length > 0 && <Sources searches={searches} final={!step && message?.ending !== "paused"} />}
      {message && message.ending !== "complete" && (
        <p className={`flex gap-2 ${message.ending === "paused" ? "text-muted" : "text-warning"}`}>
          <Scissors className="mt-0.5" />
          {t.conversation.endings[message.ending]}
        </p>
      )}
      {message && step && <StepDetails message={message} last={Boolean(latestOf)} />}
      {message && !step && (
        <Footer message={message} text={text} last={Boolean(latestOf)}>
          {translation && <LanguageButton inEnglish={inEnglish} onChange={setInEnglish} />}
        </Footer>
      )}
    </article>
  );
}

interface FooterProps {
  message: Of<"assistant_message">;
  text: string;
  last: boolean;
  children: React.ReactNode;
}

function Footer({ message, text, last, children }: FooterProps) {
  const t = useText();
  const w = useLibraryText();
  const start = use(Branching);
  const [branching, setBranching] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const again = useMutation({ mutationFn: async () => start?.({ message: message.seq }), onError: toastError });
  function close() {
    setBranching(false);
    opener.current?.focus();
  }
  return (
    <>
      <footer className="-mt-2 -ml-2 flex flex-wrap items-center">
        {text && <CopyButton text={text} label={t.conversation.copyReply} />}
        {text && <ReadAloud text={text} />}
        {children}
        {start && (
          <>
            <IconButton icon={RefreshCw} label={w.regenerate} busy={again.isPending} onClick={() => again.mutate()} />
            <IconButton
              ref={opener}
              icon={GitBranch}
              label={w.branch}
              aria-expanded={branching}
              onClick={() => setBranching(!branching)}
            />
            <RewindButton seq={message.seq} last={last} />
            <PinButton seq={message.seq} />
          </>
        )}
        <AnswerDetails message={message} />
      </footer>
      {branching && <BranchForm seq={message.seq} onClose={close} />}
    </>
  );
}
