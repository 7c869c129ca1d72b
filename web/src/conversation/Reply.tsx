/** One message of the model: its reasoning, its text and its tool calls. */

import { Scissors } from "lucide-react";
import type { ConversationDetail } from "../api/types";
import { useText } from "../i18n";
import { Markdown } from "../markdown/Markdown";
import { CopyButton } from "../ui/CopyButton";
import { AnswerDetails, StepDetails } from "./Details";
import { PinButton } from "./Pin";
import { Reasoning } from "./Reasoning";
import { RewindButton } from "./RewindButton";
import { Sources } from "./Sources";
import type { ReplyEntry } from "./timeline";
import { Call } from "./tools/Call";

export function Reply({ reply, latestOf }: { reply: ReplyEntry; latestOf?: ConversationDetail }) {
  const t = useText();
  const { parts, message } = reply;
  const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
  const searches = parts.filter((part) => part.type === "searched");
  const step = parts.some((part) => part.type === "tool_call");
  return (
    <article data-role="assistant" className={`group relative flex flex-col gap-3 ${step ? "max-md:pr-4" : ""}`}>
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
        <footer className="-mt-2 -ml-2 flex items-center">
          {text && <CopyButton text={text} label={t.conversation.copyReply} />}
          <PinButton seq={message.seq} />
          <RewindButton seq={message.seq} last={Boolean(latestOf)} />
          <AnswerDetails message={message} />
        </footer>
      )}
    </article>
  );
}
