/** A column for each day. The pointer or the arrow keys choose one, whose figures are then spelled out. */

import { useState } from "react";
import type { Day } from "../api/types";
import { useText } from "../i18n";
import { short } from "../i18n/figures";
import { useKeysText } from "../i18n/keys";
import { useMoney } from "../i18n/useMoney";
import { dateName } from "../statistics/dates";

export function DayChart({ days, measure, tall }: { days: Day[]; measure: "tokens" | "micro"; tall?: boolean }) {
  const { locale } = useText();
  const k = useKeysText();
  const money = useMoney();
  const [chosen, setChosen] = useState<Day["day"]>();
  const at = days.findIndex(({ day }) => day === chosen);
  const told = at < 0 ? days : days.slice(at, at + 1);
  const sum = (name: "calls" | "tokens" | "micro") => told.reduce((total, day) => total + day[name], 0);
  const when = chosen && at >= 0 ? dateName(chosen, locale) : k.days;
  const figures = k.used(sum("calls"), short(sum("tokens")), money(sum("micro")));
  const top = Math.max(1, ...days.map((day) => day[measure]));
  return (
    <figure className="relative space-y-1.5 rounded-sm text-xs text-muted tabular-nums outline-offset-4 outline-accent has-focus-visible:outline-2">
      <figcaption className="flex flex-wrap justify-between gap-x-3">
        <span>{when}</span> <span className="text-ink">{figures}</span>
      </figcaption>
      <input
        type="range"
        aria-label={k.days}
        aria-valuetext={`${when}: ${figures}`}
        max={days.length}
        value={at < 0 ? days.length : at}
        onChange={(event) => setChosen(days[event.target.valueAsNumber]?.day)}
        className="sr-only"
      />
      <div
        aria-hidden
        onPointerLeave={() => setChosen(undefined)}
        className={`flex border-b ${tall ? "h-32" : "h-10"}`}
      >
        {days.map((day, index) => (
          <div
            key={day.day}
            onPointerEnter={() => setChosen(day.day)}
            className={`flex flex-1 items-end px-px ${index === at ? "bg-hover" : ""}`}
          >
            <div
              style={{ height: `${(100 * day[measure]) / top}%` }}
              className={`min-h-0.5 flex-1 ${day[measure] ? "bg-accent" : "bg-line"}`}
            />
          </div>
        ))}
      </div>
      <p aria-hidden className="flex justify-between">
        {[days[0], days.at(-1)].map(
          (each) => each && <span key={each.day}>{dateName(each.day, locale, "brief")}</span>,
        )}
      </p>
    </figure>
  );
}
