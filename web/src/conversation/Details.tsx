/** What a reply took: who wrote it, its tokens, its cost and its time. */

import { DatabaseZap, Info, Pin } from "lucide-react";
import { use } from "react";
import type { Of } from "../api/types";
import { useText } from "../i18n";
import { duration } from "../i18n/figures";
import { useMoney } from "../i18n/useMoney";
import { onDemand } from "../ui/OnDemand";
import { Popover } from "../ui/Popover";
import { ON_HOVER, PinButton, Pins } from "./Pin";
import { RewindButton } from "./RewindButton";

const Details = onDemand(() => import("./DetailsPanel"));

type Message = Of<"assistant_message">;

/** Below an answer, as a line. */
export function AnswerDetails({ message }: { message: Message }) {
  const t = useText();
  const money = useMoney();
  const { origin, cost_micro, duration_ms, cache_break } = message;
  const face = (
    <>
      <span className="truncate">{origin.model}</span>
      <span className="shrink-0">
        · {cost_micro !== null && `${money(cost_micro)} · `}
        {duration(duration_ms)}
      </span>
      {cache_break && <DatabaseZap className="size-3.5!" />}
    </>
  );
  return (
    <Popover label={t.details.title} value={origin.model} face={face} className="min-w-0 gap-1! text-xs!">
      {() => <Details message={message} />}
    </Popover>
  );
}

/** Beside a step that calls tools, as a mark in the margin. */
export function StepDetails({ message, last }: { message: Message; last: boolean }) {
  const t = useText();
  const pinned = use(Pins).pins[message.seq];
  const Icon = pinned ? Pin : message.cache_break ? DatabaseZap : Info;
  return (
    <div className={`absolute top-0.75 -right-2.5 md:-right-6 ${Icon === Info ? ON_HOVER : ""}`}>
      <Popover
        label={t.details.title}
        value={message.origin.model}
        face={<Icon className={`size-3.5! ${pinned ? "fill-current text-accent" : ""}`} />}
        className="w-6 px-0!"
      >
        {() => (
          <Details message={message}>
            <RewindButton seq={message.seq} last={last} className="-mr-2" />
            <PinButton seq={message.seq} className="-mr-2" />
          </Details>
        )}
      </Popover>
    </div>
  );
}
