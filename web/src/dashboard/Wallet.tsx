import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { accountQuery, depart, post, refreshAccount, useAction, useList } from "../api/accounts";
import { useMe, walletQuery } from "../api/queries";
import type { Page, Payment, PaymentOffer, Redeemed } from "../api/types";
import { useDashboardText } from "../i18n/dashboard";
import { dollars, parseDollars, whole } from "../i18n/figures";
import { useMoney } from "../i18n/useMoney";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field, useFields } from "../ui/Input";
import { List, Tiles } from "../ui/List";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { CARD, Section } from "../ui/Section";
import { History, PaymentItem } from "./records";

const MICRO_PER_CREDIT = 1e6;
const MICRO_PER_CENT = 1e7;

/** A balance never shows as more than it is. */
const roundedDown = (micro: number) => micro - (micro % (micro < 1e8 ? 1e5 : MICRO_PER_CENT));

export function Wallet() {
  const d = useDashboardText();
  const money = useMoney();
  const { role } = useMe();
  const { data, error, refetch } = useQuery(walletQuery);
  const orders = useList<Payment>("/billing/orders", { limit: "5" });
  const orderId = new URLSearchParams(location.search).get("order");
  return (
    <>
      {orderId && <Return orderId={orderId} />}
      {role === "admin" && <Notice title={d.adminsFree} />}
      <Problem error={error} onRetry={refetch} />
      {data && (
        <Tiles
          tiles={[
            [
              d.balance,
              money(roundedDown(data.balance_micro)),
              d.credits(whole(Math.floor(data.balance_micro / MICRO_PER_CREDIT))),
            ],
            [d.held, money(data.held_micro), d.heldNote],
          ]}
        />
      )}
      {role === "member" && (
        <div className="grid gap-x-3 gap-y-8 sm:grid-cols-2">
          <TopUp />
          <Redeem />
        </div>
      )}
      {orders.data?.length !== 0 && !orders.isPending && (
        <Section title={d.orders}>
          <List list={orders} empty="">
            {(payment) => <PaymentItem payment={payment} />}
          </List>
        </Section>
      )}
      <History path="/billing/history" />
    </>
  );
}

/** The browser comes back whether or not it paid, so only the server's record of the order is believed. */
function Return({ orderId }: { orderId: string }) {
  const d = useDashboardText();
  const money = useMoney(true);
  const find = (page?: Page<Payment>) => page?.items.find(({ id }) => id === orderId);
  const { data, error, refetch } = useQuery({
    ...accountQuery<Page<Payment>>("/billing/orders"),
    refetchInterval: ({ state }) => (find(state.data)?.status === "pending" ? 2000 : false),
  });
  const order = find(data);
  const status = order?.status;
  useEffect(() => {
    if (status && status !== "pending") void refreshAccount();
  }, [status]);
  if (!data) return <Problem error={error} onRetry={refetch} />;
  if (!order) return <Notice tone="warning" title={d.noOrder} />;
  if (order.refunded || order.disputed) return <Notice tone="warning" title={d.reversed} />;
  if (status === "paid") return <Notice tone="success" title={d.added(money(order.credit_micro))} />;
  if (order.problem) {
    return (
      <Notice tone="danger" title={d.mismatch}>
        {d.mismatchHint(order.id)}
      </Notice>
    );
  }
  return status === "pending" && !new URLSearchParams(location.search).has("cancelled") ? (
    <Notice title={d.waiting}>{d.waitingHint}</Notice>
  ) : (
    <Notice tone="warning" title={d.unpaid}>
      {d.unpaidHint}
    </Notice>
  );
}

function TopUp() {
  const d = useDashboardText();
  const { data: offer, error, refetch } = useQuery(accountQuery<PaymentOffer>("/billing/checkout"));
  const [{ amount }, box] = useFields({ amount: "10" });
  const micro = parseDollars(amount);
  const pay = useMutation({
    mutationFn: (method: Payment["method"]) => depart("/billing/checkout", { method, amount_micro: micro }),
  });
  const isGood = offer && micro >= offer.least_micro && micro <= offer.most_micro && micro % MICRO_PER_CENT === 0;
  const range = offer && d.range(dollars(offer.least_micro), dollars(offer.most_micro));
  const [first] = offer?.methods ?? [];
  return (
    <Section title={d.topUp}>
      <Problem error={error} onRetry={refetch} />
      {offer && !first && <p className={`${CARD} p-4 text-muted`}>{d.noMethods}</p>}
      {offer && first && (
        <Form onSubmit={() => pay.mutate(first)} className={`${CARD} space-y-3 p-4`}>
          <Field label={d.amount} inputMode="decimal" hint={range} fault={!isGood && range} {...box("amount")} />
          <div className="flex flex-wrap gap-2">
            {offer.methods.map((method) => (
              <Button
                key={method}
                {...(method === first ? { type: "submit", variant: "primary" } : { onClick: () => pay.mutate(method) })}
                disabled={!isGood || pay.isPending}
                busy={pay.isPending && pay.variables === method}
              >
                {d.payBy[method]}
              </Button>
            ))}
          </div>
          {offer.methods.includes("alipay") && <p className="text-xs text-muted">{d.inYuan(offer.yuan_per_dollar)}</p>}
          <Problem error={pay.error} />
        </Form>
      )}
    </Section>
  );
}

function Redeem() {
  const d = useDashboardText();
  const money = useMoney(true);
  const [{ code }, box, clear] = useFields({ code: "" });
  const redeem = useAction(() => post<Redeemed>("/billing/redeem", { code }), clear);
  return (
    <Section title={d.redeemTitle}>
      <Form onSubmit={redeem.mutate} className={`${CARD} space-y-3 p-4`}>
        <Field label={d.code} hint={d.codeHint} placeholder="XXXXX-XXXXX-XXXXX-XXXXX" {...box("code")} />
        <Button type="submit" disabled={!code.trim()} busy={redeem.isPending}>
          {d.redeem}
        </Button>
        {redeem.data && <Notice tone="success" title={d.added(money(redeem.data.amount_micro))} />}
        <Problem error={redeem.error} />
      </Form>
    </Section>
  );
}
