import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { patch } from "../api/accounts";
import { modelsQuery } from "../api/queries";
import { priceListQuery, useChange } from "../api/settings";
import { useText } from "../i18n";
import { useAdminText } from "../i18n/admin";
import { dollars, MICRO_PER_DOLLAR, parseNumber } from "../i18n/figures";
import { OverrideDialog } from "../settings/OverrideDialog";
import { PriceTable } from "../settings/PriceTable";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field } from "../ui/Input";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { CARD, Section } from "../ui/Section";

const NAMED = 20;

export function Pricing() {
  const a = useAdminText();
  const list = useQuery(priceListQuery).data;
  const models = useQuery(modelsQuery).data?.items ?? [];
  const [editing, setEditing] = useState<string>();
  const unpriced = models.filter(({ price }) => !price).map(({ reference }) => reference);
  const buttons = unpriced.slice(0, NAMED).map((name) => (
    <Button key={name} small onClick={() => setEditing(name)}>
      {name}
    </Button>
  ));
  const present = Object.entries(list?.overrides ?? {}).find(([name]) => name.toLowerCase() === editing?.toLowerCase());
  return (
    <>
      {list && <Margin saved={list.default_margin} />}
      {unpriced.length > 0 ? (
        <Notice tone="warning" title={a.unpriced(unpriced.length)} actions={buttons}>
          {a.unpricedHint}
        </Notice>
      ) : (
        models.length > 0 && <Notice tone="success" title={a.allPriced} />
      )}
      <PriceTable />
      {editing && list && (
        <OverrideDialog name={editing} present={present?.[1]} onClose={() => setEditing(undefined)} />
      )}
    </>
  );
}

function Margin({ saved }: { saved: number }) {
  const t = useText();
  const a = useAdminText();
  const [typed, setTyped] = useState<string>();
  const text = typed ?? (saved * 100).toLocaleString("en", { maximumFractionDigits: 9 });
  const margin = parseNumber(text.replace(/[%％]\s*$/, ""), -2);
  const isGood = !Number.isNaN(margin);
  const save = useChange(() => patch("/catalogue", { default_margin: margin }));
  return (
    <Section title={a.margin}>
      <Form onSubmit={save.mutate} className={`${CARD} space-y-3 p-4`}>
        <Field
          label={a.marginLabel}
          hint={a.marginHint(dollars((1 + margin) * MICRO_PER_DOLLAR))}
          fault={!isGood && a.badMargin}
          inputMode="decimal"
          value={text}
          onChange={(event) => setTyped(event.target.value)}
          className="max-w-40"
        />
        <Problem error={save.error} />
        <Button type="submit" disabled={!isGood || margin === saved} busy={save.isPending}>
          {save.isSuccess && margin === saved ? t.common.saved : t.common.save}
        </Button>
      </Form>
    </Section>
  );
}
