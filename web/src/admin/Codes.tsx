import { ChevronDown, Download, Plus } from "lucide-react";
import { useState } from "react";
import { post, useAction, useList } from "../api/accounts";
import type { Batch, Code, MadeBatch } from "../api/types";
import { useAdminText } from "../i18n/admin";
import { dollars, writeDollars } from "../i18n/figures";
import { useKeysText } from "../i18n/keys";
import { dayOf, endOf, hasPassed, useTimes } from "../i18n/times";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { Item, List } from "../ui/List";
import { Scrollable } from "../ui/Scrollable";
import { ShownOnce } from "../ui/Secret";
import { Section, Tag } from "../ui/Section";
import { amountOf, countOf } from "./amounts";
import { RevokeButton } from "./RevokeButton";

type Made = MadeBatch & { micro: number };

function download({ id, codes, micro }: Made) {
  const rows = ["code,dollars", ...codes.map((code) => `${code},${writeDollars(micro)}`), ""];
  const href = URL.createObjectURL(new Blob([rows.join("\r\n")], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `yuba-${id}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Codes() {
  const a = useAdminText();
  const [making, setMaking] = useState(false);
  const [made, setMade] = useState<Made>();
  const make = (
    <Button small icon={Plus} onClick={() => setMaking(true)}>
      {a.newBatch}
    </Button>
  );
  return (
    <Section title={a.tabs.codes} lead={a.codesLead} actions={make}>
      {made && (
        <ShownOnce
          key={made.id}
          title={a.batch(made.codes.length, dollars(made.micro))}
          lead={a.codesOnce}
          onDone={() => setMade(undefined)}
        >
          <Scrollable className="max-h-48 rounded-lg border bg-panel p-3">
            <pre className="text-code">{made.codes.join("\n")}</pre>
          </Scrollable>
          <div className="flex items-center gap-2">
            <Button variant="primary" icon={Download} onClick={() => download(made)}>
              {a.download}
            </Button>
            <CopyButton text={made.codes.join("\n")} label={a.copyCodes} />
          </div>
        </ShownOnce>
      )}
      <List list={useList<Batch>("/billing/batches")} empty={a.noBatches}>
        {(batch) => <BatchItem batch={batch} />}
      </List>
      {making && (
        <BatchDialog
          onMade={(batch) => {
            setMaking(false);
            setMade(batch);
          }}
          onClose={() => setMaking(false)}
        />
      )}
    </Section>
  );
}

function BatchDialog({ onMade, onClose }: { onMade: (made: Made) => void; onClose: () => void }) {
  const a = useAdminText();
  const k = useKeysText();
  const [typed, box] = useFields({ value: "", count: "10", name: "", lastDay: "" });
  const [micro = 0, count] = [amountOf(typed.value), countOf(typed.count, 10_000)];
  const body = { amount_micro: micro, count, name: typed.name.trim(), expires_at: endOf(typed.lastDay) };
  const save = useAction(
    () => post<MadeBatch>("/billing/batches", body),
    (batch) => onMade({ ...batch, micro }),
  );
  return (
    <FormDialog title={a.newBatch} action={k.create} save={save} ready={Boolean(micro && count)} onClose={onClose}>
      <Field
        data-autofocus
        label={a.value}
        inputMode="decimal"
        fault={typed.value && !micro && a.amountHint}
        {...box("value")}
      />
      <Field label={a.howMany} inputMode="numeric" fault={!count && a.between("1", "10,000")} {...box("count")} />
      <Field label={k.name} maxLength={200} {...box("name")} />
      <Field
        label={k.lastDay}
        hint={k.never}
        type="date"
        min={dayOf(Date.now())}
        max="2999-12-31"
        {...box("lastDay")}
      />
    </FormDialog>
  );
}

function BatchItem({ batch }: { batch: Batch }) {
  const a = useAdminText();
  const k = useKeysText();
  const { day } = useTimes();
  const [open, setOpen] = useState(false);
  const what = a.batch(batch.count, dollars(batch.amount_micro));
  const ended = batch.revoked_at ? k.revoked : hasPassed(batch.expires_at) && k.expired;
  return (
    <Item
      title={batch.name || what}
      tags={ended && <Tag>{ended}</Tag>}
      facts={[
        batch.name && what,
        a.redeemed(batch.redeemed),
        k.made(day(batch.created_at)),
        batch.expires_at && k.until(day(batch.expires_at)),
      ]}
      end={
        <>
          <IconButton
            icon={ChevronDown}
            label={a.showCodes}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="aria-expanded:rotate-180"
          />
          {!ended && (
            <RevokeButton label={a.revokeBatch} path={`/billing/batches/${batch.id}`} effect={a.revokeCodes} />
          )}
        </>
      }
    >
      {open && <CodesOf batchId={batch.id} ended={ended} />}
    </Item>
  );
}

function CodesOf({ batchId, ended }: { batchId: string; ended: string | false }) {
  const a = useAdminText();
  const k = useKeysText();
  const { moment } = useTimes();
  return (
    <List list={useList<Code>(`/billing/batches/${batchId}/codes`)} empty={a.noBatches}>
      {({ id, hint, revoked_at, redeemed_at, redeemed_by, redeemed_by_email }) => {
        const over = redeemed_at ? a.used : revoked_at ? k.revoked : ended;
        return (
          <Item
            title={<code>…{hint}</code>}
            tags={<Tag>{over || a.unusedCode}</Tag>}
            facts={[redeemed_by_email ?? redeemed_by, redeemed_at && moment(redeemed_at)]}
            end={
              !over && <RevokeButton label={k.revokeOne(hint)} path={`/billing/codes/${id}`} effect={a.revokeCodes} />
            }
          />
        );
      }}
    </List>
  );
}
