import { DatabaseZap } from "lucide-react";
import type { ReactNode } from "react";
import type { Of } from "../api/types";
import { lookUp, useText } from "../i18n";
import { useDetailsText } from "../i18n/details";
import { duration, inputOf, percent, whole } from "../i18n/figures";
import { useMoney } from "../i18n/useMoney";
import { Facts } from "../ui/Facts";

export default function DetailsPanel({
  message,
  children,
}: {
  message: Of<"assistant_message">;
  children?: ReactNode;
}) {
  const t = useText();
  const d = useDetailsText();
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
              origin.provider && d.provider(origin.provider),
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
        {usage.estimated && <p className="text-xs text-muted">{d.estimated}</p>}
      </div>
      <Facts
        rows={[
          [d.cost, money(message.cost_micro)],
          [d.time, duration(message.duration_ms)],
          [d.at, new Date(message.at).toLocaleString(t.locale, { dateStyle: "medium", timeStyle: "short" })],
        ]}
      />
      {message.parts.some(({ type }) => type === "searched") && <p className="text-xs text-muted">{d.searchApart}</p>}
      {broken && (
        <div className="space-y-1">
          <p className="flex items-center gap-1.5 font-medium">
            <DatabaseZap className="text-warning" />
            {d.cacheBreak}
          </p>
          <ul className="text-muted">
            {broken.causes.map((cause) => (
              <li key={cause}>{lookUp(d.causes, cause) ?? cause}</li>
            ))}
          </ul>
          <Facts
            rows={[
              [d.uncached, tokens(broken.tokens)],
              [d.extraCost, money(broken.cost_micro)],
            ]}
          />
        </div>
      )}
    </div>
  );
}
