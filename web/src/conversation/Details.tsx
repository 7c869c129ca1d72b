/** What a reply took: who wrote it, its tokens, its cost and its time. */

import { DatabaseZap, Info, Pin } from "lucide-react";
import { use } from "react";
import type { Of } from "../api/types";
import { useText } from "../i18n";
import { duration, inputOf, percent, short } from "../i18n/figures";
import { useLibraryText } from "../i18n/library";
import { useMoney } from "../i18n/useMoney";
import { onDemand } from "../ui/OnDemand";
import { Popover } from "../ui/Popover";
import { ON_HOVER, PinButton, Pins } from "./Pin";
import { RewindButton } from "./RewindButton";
import { Branching } from "./useBranching";

const Details = onDemand(() => import("./DetailsPanel"));

type Message = Of<"assistant_message">;

/** Below an answer, as a line. */
export function AnswerDetails({ message }: { message: Message }) {
  const t = useText();
  const money = useMoney();
  const w = useLibraryText();
  const { origin, usage, cost_micro, duration_ms, cache_break } = message;
  // Nothing was measured of a reply that was imported.
  if (origin.wire === "import" && !duration_ms) return <span className="px-2 text-xs text-muted">{origin.model}</span>;
  const input = inputOf(usage);
  const figures = [
    w.figures(short(input + usage.output), percent(usage.cache_read, input)),
    cost_micro !== null && money(cost_micro),
    duration(duration_ms),
  ];
  const line = [origin.model, ...figures].filter(Boolean).join(" · ");
  const face = (
    <>
      <span className="text-left wrap-anywhere">{line}</span>
      {cache_break && <DatabaseZap className="size-3.5!" />}
    </>
  );
  return (
    <Popover label={t.details.title} value={line} face={face} className="min-w-0 gap-1! text-xs!">
      {() => <Details message={message} />}
    </Popover>
  );
}

/** Beside a step that calls tools, as a mark in the margin. */
export function StepDetails({ message, last }: { message: Message; last: boolean }) {
  const t = useText();
  const pinned = use(Pins).pins[message.seq];
  const canBranch = use(Branching);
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
            {canBranch && (
              <>
                <RewindButton seq={message.seq} last={last} className="-mr-2" />
                <PinButton seq={message.seq} className="-mr-2" />
              </>
            )}
          </Details>
        )}
      </Popover>
    </div>
  );
}
