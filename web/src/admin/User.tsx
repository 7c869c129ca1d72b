/** One user, as an admin sees them. */

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useState } from "react";
import { accountQuery, patch, refreshAccount, useAction } from "../api/accounts";
import { request } from "../api/client";
import { useMe } from "../api/queries";
import type { Account } from "../api/types";
import { newKey } from "../composer/draft";
import { History } from "../dashboard/records";
import { useText } from "../i18n";
import { useAdminText } from "../i18n/admin";
import { useDashboardText } from "../i18n/dashboard";
import { useMoney } from "../i18n/useMoney";
import { Keys } from "../keys/Keys";
import { Link } from "../shell/router";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { Tiles } from "../ui/List";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { Section } from "../ui/Section";
import { Loading } from "../ui/Spinner";
import { amountOf } from "./amounts";

const CHANGES = {
  promote: { role: "admin" },
  demote: { role: "member" },
  disable: { disabled: true },
  enable: { disabled: false },
};
type Change = keyof typeof CHANGES;
type Transfer = "deposit" | "withdraw";

export function User({ id }: { id: string }) {
  const a = useAdminText();
  const { data, error, refetch, isPending } = useQuery(accountQuery<Account>(`/users/${id}`));
  return (
    <>
      <Link href="/admin/users" className="-mb-5 flex items-center gap-1.5 self-start text-muted hover:text-ink">
        <ArrowLeft /> {a.allUsers}
      </Link>
      <Problem error={error} onRetry={refetch} />
      {isPending && <Loading />}
      {data && (
        <>
          <Standing user={data} />
          <Keys user={data} />
          <History path={`/users/${id}/history`} />
        </>
      )}
    </>
  );
}

function Standing({ user }: { user: Account }) {
  const t = useText();
  const a = useAdminText();
  const d = useDashboardText();
  const me = useMe();
  const money = useMoney();
  const [dialog, setDialog] = useState<Change | Transfer | "password">();
  const [isReset, setIsReset] = useState(false);
  const close = () => setDialog(undefined);
  const name = user.email ?? a.owner;
  const names = { ...a.changes, deposit: a.deposit, withdraw: a.withdraw, password: a.resetPassword };
  const offered: (keyof typeof names)[] = ["deposit", "withdraw"];
  // The owner's standing cannot change, and one's own password is changed under Account.
  if (user.id !== "owner" && user.id !== me.id) {
    offered.push("password", user.role === "admin" ? "demote" : "promote", user.disabled ? "enable" : "disable");
  }
  const title = dialog ? `${names[dialog]}: ${name}` : "";
  return (
    <Section title={name} lead={[d.roles[user.role], user.disabled && a.disabled, user.id].filter(Boolean).join(" · ")}>
      <Tiles
        tiles={[
          [d.balance, money(user.balance_micro)],
          [a.charged, money(user.charged_micro)],
          [a.cost, money(user.cost_micro)],
        ]}
      />
      <div className="flex flex-wrap gap-2">
        {offered.map((each, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a button that turns into its opposite keeps the focus
          <Button key={place} small onClick={() => setDialog(each)}>
            {names[each]}
          </Button>
        ))}
      </div>
      {isReset && !dialog && <Notice tone="success" title={`${d.newPassword}: ${t.common.saved}`} />}
      {dialog === "deposit" || dialog === "withdraw" ? (
        <TransferDialog title={title} way={dialog} userId={user.id} onClose={close} />
      ) : dialog === "password" ? (
        <PasswordDialog title={title} userId={user.id} onSaved={() => setIsReset(true)} onClose={close} />
      ) : (
        dialog && (
          <Confirm
            title={title}
            action={names[dialog]}
            run={() => patch(`/users/${user.id}`, CHANGES[dialog]).then(refreshAccount)}
            onClose={close}
          >
            {a.effects[dialog]}
          </Confirm>
        )
      )}
    </Section>
  );
}

interface DialogProps {
  title: string;
  userId: string;
  onClose: () => void;
}

function TransferDialog({ title, way, userId, onClose }: DialogProps & { way: Transfer }) {
  const a = useAdminText();
  const d = useDashboardText();
  const [{ amount, note }, box] = useFields({ amount: "", note: "" });
  const [key] = useState(newKey);
  const body = { user_id: userId, amount_micro: amountOf(amount), note: note.trim() };
  // Trying again after a lost reply must not move the money twice.
  const headers = { "Idempotency-Key": `${key}-${body.amount_micro}` };
  const save = useAction(() => request("POST", `/billing/${way}`, { body, headers }));
  return (
    <FormDialog title={title} action={a[way]} save={save} ready={Boolean(body.amount_micro)} onClose={onClose}>
      <Field
        data-autofocus
        label={d.amount}
        inputMode="decimal"
        hint={a.amountHint}
        fault={amount && !body.amount_micro && a.amountHint}
        {...box("amount")}
      />
      <Field label={a.note} hint={a.noteSeen} maxLength={200} {...box("note")} />
    </FormDialog>
  );
}

function PasswordDialog({ title, userId, onSaved, onClose }: DialogProps & { onSaved: () => void }) {
  const a = useAdminText();
  const d = useDashboardText();
  const [body, box] = useFields({ password: "" });
  const save = useAction(() => patch(`/users/${userId}`, body), onSaved);
  return (
    <FormDialog title={title} save={save} ready={Boolean(body.password)} onClose={onClose}>
      <p className="text-muted">{a.resetHint}</p>
      <Field
        data-autofocus
        label={d.newPassword}
        hint={d.passwordHint}
        type="password"
        autoComplete="new-password"
        {...box("password")}
      />
    </FormDialog>
  );
}
