import { useQuery } from "@tanstack/react-query";
import { accountQuery } from "../api/accounts";
import { useMe } from "../api/queries";
import type { ApiKey, MemberPrice, Page } from "../api/types";
import { useText } from "../i18n";
import { useDashboardText } from "../i18n/dashboard";
import { short, whole } from "../i18n/figures";
import { useSettingsText } from "../i18n/settings";
import { useMoney } from "../i18n/useMoney";
import { DayChart } from "../keys/DayChart";
import { Input, useFields } from "../ui/Input";
import { Item, Nothing } from "../ui/List";
import { Problem } from "../ui/Problem";
import { CARD, Section } from "../ui/Section";
import { Loading } from "../ui/Spinner";
import { spendingQuery } from "./spending";

const SEARCHED_FROM = 10;
const SHOWN = 50;

export function Usage() {
  const { role } = useMe();
  return (
    <>
      {role === "member" && <ByDay />}
      <ByKey />
      <Prices />
    </>
  );
}

function ByDay() {
  const d = useDashboardText();
  const { data, error, refetch, isPending } = useQuery(spendingQuery);
  const calls = data?.days.reduce((total, day) => total + day.calls, 0) ?? 0;
  return (
    <Section title={d.byDay} lead={d.byDayLead}>
      <Problem error={error} onRetry={refetch} />
      {isPending && <Loading />}
      {data && !calls && <Nothing>{d.noCharges}</Nothing>}
      {data && calls > 0 && (
        <div className={`${CARD} space-y-3 p-4`}>
          <DayChart tall days={data.days} measure="micro" />
          {!data.isWhole && <p className="text-xs text-warning">{d.latestOnly(whole(calls))}</p>}
        </div>
      )}
    </Section>
  );
}

function ByKey() {
  const d = useDashboardText();
  const { data, error, refetch, isPending } = useQuery(accountQuery<Page<ApiKey>>("/keys"));
  const used = data?.items.filter(({ days }) => days.length);
  return (
    <Section title={d.byKey}>
      <Problem error={error} onRetry={refetch} />
      {isPending && <Loading />}
      {used?.length === 0 && <Nothing>{d.noKeyUse}</Nothing>}
      <ul className={`${CARD} divide-y empty:hidden`}>
        {used?.map(({ id, name, hint, days }) => (
          <Item key={id} title={name} facts={[`…${hint}`]}>
            <DayChart days={days} measure="tokens" />
          </Item>
        ))}
      </ul>
    </Section>
  );
}

function Prices() {
  const t = useText();
  const d = useDashboardText();
  const s = useSettingsText();
  const money = useMoney(true);
  const { data, error, refetch, isPending } = useQuery(accountQuery<Page<MemberPrice>>("/billing/prices"));
  const [{ search }, box] = useFields({ search: "" });
  const all = data?.items ?? [];
  const matches = all.filter(({ model }) => model.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <Section title={d.prices} lead={d.pricesLead}>
      <Problem error={error} onRetry={refetch} />
      {isPending && <Loading />}
      {all.length > SEARCHED_FROM && <Input aria-label={s.findModel} placeholder={s.findModel} {...box("search")} />}
      {data && !matches.length && <Nothing>{all.length ? s.noMatch : d.noPrices}</Nothing>}
      <ul className={`${CARD} divide-y empty:hidden`}>
        {matches.slice(0, SHOWN).map(({ model, window, rates, tiers, varies }) => (
          <Item
            key={model}
            title={model}
            facts={[
              `${s.window} ${short(window)}`,
              varies && s.varies,
              ...tiers.map((tier) =>
                s.tier(short(tier.above_tokens), money(tier.rates.fresh), money(tier.rates.output)),
              ),
            ]}
          >
            <dl className="grid grid-cols-[repeat(4,auto)] gap-2 sm:grid-cols-4 tabular-nums">
              {(["fresh", "cache_read", "cache_write", "output"] as const).map((each) => (
                <div key={each}>
                  <dt className="text-xs text-muted">{s.rates[each]}</dt>
                  <dd>{money(rates[each])}</dd>
                </div>
              ))}
            </dl>
          </Item>
        ))}
        {matches.length > SHOWN && <li className="p-4 text-muted">{t.model.more(matches.length - SHOWN)}</li>}
      </ul>
    </Section>
  );
}
