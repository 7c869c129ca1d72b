import { History, Plus, Send, Trash2 } from "lucide-react";
import { useState } from "react";
import { post, remove, useAction, useList } from "../api/accounts";
import type { Delivery, MadeWebhook, Webhook } from "../api/types";
import { useKeysText } from "../i18n/keys";
import { useTimes } from "../i18n/times";
import { Button, IconButton } from "../ui/Button";
import { Checks } from "../ui/Checks";
import { Confirm } from "../ui/Confirm";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { Item, List } from "../ui/List";
import { Problem } from "../ui/Problem";
import { Copyable, ShownOnce } from "../ui/Secret";
import { Section } from "../ui/Section";

const COLOURS = { delivered: "text-success", due: "text-muted", retrying: "text-warning", failed: "text-danger" };

export function Webhooks() {
  const k = useKeysText();
  const list = useList<Webhook>("/webhooks");
  const [adding, setAdding] = useState(false);
  const [made, setMade] = useState<MadeWebhook>();
  const add = (
    <Button small icon={Plus} onClick={() => setAdding(true)}>
      {k.addHook}
    </Button>
  );
  return (
    <Section title={k.hooks} lead={k.hooksLead} actions={add}>
      {made && (
        <ShownOnce key={made.id} title={k.secret} lead={k.secretLead} onDone={() => setMade(undefined)}>
          <Copyable text={made.secret} label={k.copySecret} />
        </ShownOnce>
      )}
      <List list={list} empty={k.noHooks}>
        {(hook) => <Hook hook={hook} />}
      </List>
      {adding && (
        <AddDialog
          onMade={(hook) => {
            setAdding(false);
            setMade(hook);
          }}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}

function AddDialog({ onMade, onClose }: { onMade: (hook: MadeWebhook) => void; onClose: () => void }) {
  const k = useKeysText();
  const every = Object.keys(k.eventMeanings) as Webhook["events"];
  const [events, setEvents] = useState(every);
  const [{ url }, box] = useFields({ url: "" });
  const save = useAction(() => post<MadeWebhook>("/webhooks", { url: url.trim(), events }), onMade);
  return (
    <FormDialog
      title={k.addHook}
      action={k.add}
      save={save}
      ready={Boolean(url.trim() && events.length)}
      onClose={onClose}
    >
      <Field data-autofocus label={k.address} inputMode="url" placeholder="https://" {...box("url")} />
      <Checks
        legend={k.events}
        options={every.map((each) => [each, each, k.eventMeanings[each]])}
        chosen={events}
        onChange={setEvents}
      />
    </FormDialog>
  );
}

function Hook({ hook }: { hook: Webhook }) {
  const k = useKeysText();
  const path = `/webhooks/${hook.id}`;
  const [open, setOpen] = useState(false);
  const [removing, setRemoving] = useState(false);
  const test = useAction(
    () => post(`${path}/test`),
    () => setOpen(true),
  );
  return (
    <Item
      title={hook.url}
      facts={hook.events}
      end={<IconButton icon={Trash2} label={k.removeHook} onClick={() => setRemoving(true)} className="-mr-2" />}
    >
      <div className="flex flex-wrap gap-2">
        <Button small icon={Send} busy={test.isPending} onClick={() => test.mutate()}>
          {k.test}
        </Button>
        <Button small variant="quiet" icon={History} aria-expanded={open} onClick={() => setOpen(!open)}>
          {k.deliveries}
        </Button>
      </div>
      <Problem error={test.error} />
      {open && !removing && <Deliveries path={`${path}/deliveries`} />}
      {removing && (
        <Confirm title={k.removeHook} action={k.remove} run={() => remove(path)} onClose={() => setRemoving(false)}>
          {k.removeHint(hook.url)}
        </Confirm>
      )}
    </Item>
  );
}

function Deliveries({ path }: { path: string }) {
  const k = useKeysText();
  const { moment } = useTimes();
  return (
    <List list={useList<Delivery>(path, {}, 2000)} empty={k.noDeliveries}>
      {({ body, delivered, due_at, problem, attempts, created_at }) => {
        const state = delivered ? "delivered" : due_at === null ? "failed" : problem ? "retrying" : "due";
        return (
          <Item
            title={JSON.parse(body).type}
            facts={[
              moment(created_at),
              attempts > 1 && k.attempts(attempts),
              !delivered && problem,
              problem && due_at && k.nextTry(moment(due_at)),
            ]}
            end={<span className={COLOURS[state]}>{k.delivery[state]}</span>}
          />
        );
      }}
    </List>
  );
}
