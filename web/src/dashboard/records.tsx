/** A wallet's history and a payment, as their owner and an admin both see them. */

import type { ReactNode } from "react";
import { useList } from "../api/accounts";
import type { Movement, Payment } from "../api/types";
import { useDashboardText } from "../i18n/dashboard";
import { short } from "../i18n/figures";
import { useStatisticsText } from "../i18n/statistics";
import { useTimes } from "../i18n/times";
import { useMoney } from "../i18n/useMoney";
import { Item, List } from "../ui/List";
import { Section, Tag } from "../ui/Section";

export function History({ path }: { path: string }) {
  const d = useDashboardText();
  const s = useStatisticsText();
  const money = useMoney(true);
  const { moment } = useTimes();
  return (
    <Section title={d.history}>
      <List list={useList<Movement>(path, { limit: "20" })} empty={d.noHistory}>
        {({ kind, note, at, amount_micro, input_tokens, output_tokens, estimated }) => (
          <Item
            title={kind === "charge" ? note : d.kinds[kind]}
            tags={estimated && <Tag>{d.estimated}</Tag>}
            facts={[moment(at), kind === "charge" ? s.inAndOut(short(input_tokens), short(output_tokens)) : note]}
            end={
              <span className={amount_micro > 0 ? "font-medium text-success" : ""}>
                {amount_micro > 0 ? "+" : "−"}
                {money(Math.abs(amount_micro))}
              </span>
            }
          />
        )}
      </List>
    </Section>
  );
}

export function PaymentItem({
  payment,
  title,
  children,
}: {
  payment: Payment;
  title?: ReactNode;
  children?: ReactNode;
}) {
  const d = useDashboardText();
  const { moment } = useTimes();
  const paid = (cents: number) =>
    (cents / 100).toLocaleString("en", {
      style: "currency",
      currency: payment.currency,
      currencyDisplay: "narrowSymbol",
    });
  return (
    <Item
      title={title ?? d.methods[payment.method]}
      tags={<Tag>{d.statuses[payment.status]}</Tag>}
      facts={[
        moment(payment.created_at),
        Boolean(title) && d.methods[payment.method],
        payment.refunded && d.refunded(paid(payment.refunded)),
        payment.disputed && d.disputed(paid(payment.disputed)),
        payment.id,
        Boolean(title) && payment.reference,
      ]}
      end={paid(payment.amount)}
    >
      {children}
    </Item>
  );
}
