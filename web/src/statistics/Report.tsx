/** One period's figures: the totals, the chart, the budgets and the rankings. */

import { ChartColumn } from "lucide-react";
import { useState } from "react";
import type { Figures, Statistics, StatisticsRow } from "../api/types";
import { lookUp, useText } from "../i18n";
import { inputOf, percent, short, whole } from "../i18n/figures";
import { useStatisticsText } from "../i18n/statistics";
import { useMoney } from "../i18n/useMoney";
import { Link } from "../shell/router";
import { CARD, Section } from "../ui/Section";
import { Segmented } from "../ui/Segmented";
import { BudgetProgress } from "./BudgetProgress";
import { Chart } from "./Chart";
import { MEASURES, type Measure, tokensOf } from "./measures";
import { Ranking } from "./Ranking";

export function Report({ data }: { data: Statistics }) {
  const t = useText();
  const s = useStatisticsText();
  const [measure, setMeasure] = useState<Measure>(data.totals.cost_micro ? "cost" : "tokens");
  if (!data.totals.calls) {
    return (
      <>
        <div className="space-y-1 rounded-xl border border-dashed border-edge px-4 py-14 text-center">
          <ChartColumn className="mx-auto mb-3 size-7! text-muted" />
          <p className="font-medium">{s.empty}</p>
          <p className="text-muted">{s.emptyHint}</p>
        </div>
        <BudgetProgress budgets={data.budgets} />
      </>
    );
  }
  const model = ({ label, provider }: StatisticsRow) => (
    <>
      {label} <span className="text-xs text-muted">{provider}</span>
    </>
  );
  const conversation = ({ key, label }: StatisticsRow) =>
    key ? (
      <Link href={`/c/${key}`} className="-outline-offset-2 hover:underline">
        {label || t.sidebar.untitled}
      </Link>
    ) : (
      s.noConversation
    );
  const measures = (
    <Segmented label={s.measure} options={MEASURES} names={s.measures} value={measure} onChange={setMeasure} />
  );
  const unlisted = data.conversation_count - data.conversations.length;
  return (
    <>
      <Totals totals={data.totals} />
      <Section title={s.overTime} actions={measures}>
        <Chart series={data.series} measure={measure} />
      </Section>
      <BudgetProgress budgets={data.budgets} />
      <div className="gap-5 *:mb-7 *:break-inside-avoid lg:columns-2">
        <Ranking title={s.by.model} rows={data.models} measure={measure} name={model} />
        <Ranking
          title={s.unpriced}
          lead={
            <>
              {s.unpricedLead}{" "}
              <Link href="/settings/models" className="text-accent hover:underline">
                {s.setPrices}
              </Link>
            </>
          }
          rows={data.unpriced}
          measure={measure === "cost" ? "tokens" : measure}
          name={model}
        />
        <Ranking
          title={s.by.conversation}
          rows={data.conversations}
          measure={measure}
          name={conversation}
          footnote={unlisted ? s.unlisted(unlisted) : undefined}
        />
        <Ranking
          title={s.by.agent}
          rows={data.agents}
          measure={measure}
          name={({ key, label }) => label || (key ? s.removedAgent : s.noAgent)}
        />
        <Ranking
          title={s.by.ending}
          rows={data.endings}
          measure={measure}
          name={({ key }) => lookUp(s.endings, key) ?? lookUp(t.errors, key)?.[0] ?? key}
        />
        <Ranking
          title={s.by.purpose}
          rows={data.purposes}
          measure={measure}
          name={({ key }) => lookUp(s.purposes, key) ?? key}
        />
      </div>
    </>
  );
}

function Totals({ totals }: { totals: Figures }) {
  const t = useText();
  const s = useStatisticsText();
  const money = useMoney();
  const tiles = [
    [
      s.measures.cost,
      money(totals.cost_micro),
      totals.unpriced_calls ? s.unpricedCalls(totals.unpriced_calls) : s.allPriced,
    ],
    [s.measures.tokens, short(tokensOf(totals)), s.inAndOut(short(inputOf(totals)), short(totals.output))],
    [t.tokens.cacheShare, percent(totals.cache_read, inputOf(totals)), s.fromCache(short(totals.cache_read))],
    [s.measures.calls, whole(totals.calls), totals.estimated_calls ? s.estimated(totals.estimated_calls) : s.failedToo],
  ];
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      {tiles.map(([name, value, note]) => (
        <div key={name} className={`${CARD} space-y-0.5 p-4`}>
          <dt className="text-muted">{name}</dt>
          <dd className="text-2xl font-semibold tracking-tight tabular-nums wrap-anywhere">{value}</dd>
          <dd className="text-xs text-muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
