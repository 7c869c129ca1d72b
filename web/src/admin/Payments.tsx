import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { post, useAction, useList } from "../api/accounts";
import { request } from "../api/client";
import type { Audit, Payment } from "../api/types";
import { PaymentItem } from "../dashboard/records";
import { useAdminText } from "../i18n/admin";
import { dollars, whole } from "../i18n/figures";
import { Editor } from "../settings/Editor";
import { PaymentSettings } from "../settings/PaymentSettings";
import { Button } from "../ui/Button";
import { List } from "../ui/List";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { Section } from "../ui/Section";
import { Segmented } from "../ui/Segmented";
import { ServerWords } from "../ui/ServerWords";
import { UserLink } from "./Users";

export function Payments() {
  const a = useAdminText();
  const [filter, setFilter] = useState<"all" | "troubled">("all");
  const list = useList<Payment>("/billing/payments", { troubled: `${filter === "troubled"}`, limit: "10" });
  const filters = (
    <Segmented label={a.filter} options={["all", "troubled"]} names={a.filters} value={filter} onChange={setFilter} />
  );
  return (
    <>
      <Section title={a.tabs.payments} lead={a.paymentsLead} actions={filters}>
        <List list={list} empty={a.noPayments[filter]}>
          {(payment) => <Entry payment={payment} />}
        </List>
      </Section>
      <WalletAudit />
      <Editor>
        <PaymentSettings />
      </Editor>
    </>
  );
}

function Entry({ payment }: { payment: Payment }) {
  const a = useAdminText();
  const check = useAction(() => post(`/billing/payments/${payment.id}/check`));
  return (
    <PaymentItem payment={payment} title={<UserLink id={payment.user_id} email={payment.email} />}>
      {payment.shortfall_micro > 0 && <Notice tone="warning" title={a.shortfall(dollars(payment.shortfall_micro))} />}
      {payment.problem && (
        <Notice tone="warning" title={a.notCredited}>
          <ServerWords>{payment.problem}</ServerWords>{" "}
        </Notice>
      )}
      {payment.method === "alipay" && (
        <div className="flex items-center gap-3">
          <Button small busy={check.isPending} onClick={() => check.mutate()}>
            {a.check}
          </Button>
          <span role="status" className="text-xs text-muted">
            {check.isSuccess && a.checked}
          </span>
        </div>
      )}
      <Problem error={check.error} />
    </PaymentItem>
  );
}

function WalletAudit() {
  const a = useAdminText();
  const { data, error, isPending, mutate } = useMutation({ mutationFn: () => request<Audit>("GET", "/billing/audit") });
  const wrong = data?.mismatches.length;
  // A wallet may be out by a single micro.
  const exact = (micro: number) => `${whole(micro)} micro`;
  const run = (
    <Button small busy={isPending} onClick={() => mutate()}>
      {a.runAudit}
    </Button>
  );
  return (
    <Section title={a.audit} lead={a.auditLead} actions={run}>
      <Problem error={error} />
      {data && (
        <Notice tone={wrong ? "danger" : "success"} title={wrong ? a.unsound(wrong) : a.sound(data.checked)}>
          <p>{a.totals(dollars(data.balance_micro), dollars(data.held_micro))}</p>
          {data.mismatches.map(({ user_id, email, balance_micro, credits_micro, charges_micro }) => (
            <p key={user_id}>
              <UserLink id={user_id} email={email} />{" "}
              {a.sums(exact(balance_micro), exact(credits_micro), exact(charges_micro))}
            </p>
          ))}
        </Notice>
      )}
    </Section>
  );
}
