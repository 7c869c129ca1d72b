/** What a reply took: who wrote it, its tokens, its cost and its time. */

import { DatabaseZap, Info, Pin } from "lucide-react";
import { type ReactNode, use } from "react";
import type { Of } from "../api/types";
import { lookUp, useText } from "../i18n";
import { duration, inputOf, percent, whole } from "../i18n/figures";
import { useMoney } from "../i18n/useMoney";
import { Facts } from "../ui/Facts";
import { Popover } from "../ui/Popover";
import { ON_HOVER, PinButton, Pins } from "./Pin";
import { RewindButton } from "./RewindButton";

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

function Details({ message, children }: { message: Message; children?: ReactNode }) {
  const t = useText();
  const money = useMoney();
  const { origin, usage, thinking, cache_break: broken } = message;
  const tokens = (count: number) => (usage.estimated ? "≈ " : "") + whole(count);
  const buckets = (["fresh", "cache_read", "cache_write", "output"] as const).map((bucket): [string, string] => [
    t.tokens[bucket],
    tokens(usage[bucket]),
  ]);
  return (
    <div className="divide-y px-2.5 text-[0.8125rem] *:py-2.5">
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <p className="text-sm font-medium">{origin.model}</p>
          <p className="text-muted">
            {[
              origin.provider && t.details.provider(origin.provider),
              thinking && t.details.thinking(t.thinking.levels[thinking]),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
        {children}
      </div>
      <div className="space-y-1.5">
        <Facts rows={[...buckets, [t.tokens.cacheShare, percent(usage.cache_read, inputOf(usage))]]} />
        {usage.estimated && <p className="text-xs text-muted">{t.details.estimated}</p>}
      </div>
      <Facts
        rows={[
          [t.details.cost, money(message.cost_micro)],
          [t.details.time, duration(message.duration_ms)],
          [t.details.at, new Date(message.at).toLocaleString(t.locale, { dateStyle: "medium", timeStyle: "short" })],
        ]}
      />
      {message.parts.some(({ type }) => type === "searched") && (
        <p className="text-xs text-muted">{t.details.searchApart}</p>
      )}
      {broken && (
        <div className="space-y-1">
          <p className="flex items-center gap-1.5 font-medium">
            <DatabaseZap className="text-warning" />
            {t.details.cacheBreak}
          </p>
          <ul className="text-muted">
            {broken.causes.map((cause) => (
              <li key={cause}>{lookUp(t.details.causes, cause) ?? cause}</li>
            ))}
          </ul>
          <Facts
            rows={[
              [t.details.uncached, tokens(broken.tokens)],
              [t.details.extraCost, money(broken.cost_micro)],
            ]}
          />
        </div>
      )}
    </div>
  );
}
