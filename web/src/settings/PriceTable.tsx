/** The catalogue: each usable model's window and price. What is not known is said to be unknown. */

import { useQuery } from "@tanstack/react-query";
import { PencilLine, RefreshCw } from "lucide-react";
import { useState } from "react";
import { allModelsQuery, priceListQuery, settingsApi, useChange } from "../api/settings";
import type { Model } from "../api/types";
import { useText } from "../i18n";
import { short } from "../i18n/figures";
import { useSettingsText } from "../i18n/settings";
import { useMoney } from "../i18n/useMoney";
import { dateName } from "../statistics/dates";
import { Button, IconButton } from "../ui/Button";
import { Input } from "../ui/Input";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { CARD, Section, Tag } from "../ui/Section";
import { ServerWords } from "../ui/ServerWords";
import { Loading } from "../ui/Spinner";
import { OverrideDialog } from "./OverrideDialog";

const SEARCHED_FROM = 10;
const SHOWN = 50;

export function PriceTable() {
  const t = useText();
  const s = useSettingsText();
  const models = useQuery(allModelsQuery);
  const list = useQuery(priceListQuery);
  const refresh = useChange(settingsApi.refreshPrices);
  const [search, setSearch] = useState("");
  const [editing, setEditing] = useState<string>();
  const all = models.data?.items ?? [];
  const matches = all.filter(({ reference }) => reference.toLowerCase().includes(search.trim().toLowerCase()));
  const overrides = new Map(
    Object.entries(list.data?.overrides ?? {}).map(([name, each]) => [name.toLowerCase(), each]),
  );
  const others = [...overrides.keys()].filter((name) => !all.some(({ reference }) => reference.toLowerCase() === name));
  const refreshButton = (
    <Button small icon={RefreshCw} busy={refresh.isPending} onClick={() => refresh.mutate()}>
      {s.refresh}
    </Button>
  );
  return (
    <Section title={s.catalogue} lead={s.catalogueLead} actions={refreshButton}>
      {refresh.isSuccess && <Notice tone="success" title={s.refreshed} />}
      {refresh.error && (
        <Notice tone="danger" title={s.notRefreshed}>
          <ServerWords>{refresh.error.message}</ServerWords>
        </Notice>
      )}
      <Problem error={models.error ?? list.error} onRetry={() => Promise.all([models.refetch(), list.refetch()])} />
      {all.length > SEARCHED_FROM && (
        <Input
          aria-label={s.findModel}
          placeholder={s.findModel}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      {models.isPending && <Loading />}
      {models.data && (
        <ul className={`${CARD} divide-y`}>
          {matches.slice(0, SHOWN).map((model) => (
            <Line key={model.reference} model={model} onEdit={() => setEditing(model.reference)} />
          ))}
          {matches.length > SHOWN && <li className="p-4 text-muted">{t.model.more(matches.length - SHOWN)}</li>}
          {!matches.length && <li className="p-8 text-center text-muted">{all.length ? s.noMatch : s.noModels}</li>}
        </ul>
      )}
      {others.length > 0 && (
        <div className="flex flex-wrap items-center gap-1.5 text-muted">
          {s.otherOverrides}
          {others.map((name) => (
            <Button key={name} small icon={PencilLine} onClick={() => setEditing(name)}>
              {name}
            </Button>
          ))}
        </div>
      )}
      {list.data && (
        <p className="text-xs text-muted wrap-anywhere">
          {s.pricesOf(dateName(list.data.date, t.locale))} {list.data.credit}
        </p>
      )}
      {editing && list.data && (
        <OverrideDialog
          name={editing}
          present={overrides.get(editing.toLowerCase())}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}

function Line({ model, onEdit }: { model: Model; onEdit: () => void }) {
  const t = useText();
  const s = useSettingsText();
  const money = useMoney(true);
  const { reference, price, window, window_source } = model;
  const rates = price
    ? (["fresh", "cache_read", "cache_write", "output"] as const).map((each) => [
        s.rates[each],
        money(price.rates[each]),
      ])
    : [[s.price, s.unknown]];
  const size = window_source === "assumed" ? s.assumed(short(window)) : short(window);
  const notes = [
    window_source !== "assumed" && s.windowSources[window_source],
    price && s.priceSources[price.source],
    price?.varies && s.varies,
    ...(price?.tiers ?? []).map(({ above_tokens, rates }) =>
      s.tier(short(above_tokens), money(rates.fresh), money(rates.output)),
    ),
  ].filter(Boolean);
  return (
    <li aria-label={reference} className="space-y-1.5 py-3 pr-2 pl-4">
      <div className="flex items-center gap-2">
        <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-0.5 wrap-anywhere">
          <span className="font-medium">{model.name}</span>
          <span className="text-xs text-muted">{model.providers.join(", ")}</span>
          {model.is_default && <Tag>{s.fields.model[0]}</Tag>}
          {model.search && <Tag>{t.search.label}</Tag>}
        </p>
        <IconButton icon={PencilLine} label={s.override(reference)} onClick={onEdit} className="-my-1.5" />
      </div>
      <dl className="grid grid-cols-[repeat(4,auto)] gap-x-2 gap-y-1 tabular-nums sm:grid-cols-[11rem_repeat(4,1fr)]">
        {[[s.window, size], ...rates].map(([name, value]) => (
          <div key={name} className="max-sm:first:col-span-4">
            <dt className="text-xs text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {notes.length > 0 && <p className="text-xs text-muted">{notes.join(" · ")}</p>}
    </li>
  );
}
