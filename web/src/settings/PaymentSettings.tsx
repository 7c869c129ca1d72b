import { useQuery } from "@tanstack/react-query";
import { integrationsQuery } from "../api/accounts";
import { useAdminText } from "../i18n/admin";
import { useDashboardText } from "../i18n/dashboard";
import { AddressRow, SecretRow } from "./integrations";
import { Group, SettingRow } from "./Row";

const STRIPE_EVENTS = [
  ...["completed", "async_payment_succeeded", "async_payment_failed", "expired"].map(
    (each) => `checkout.session.${each}`,
  ),
  "charge.refunded",
  "refund.failed",
  ...["created", "updated", "closed"].map((each) => `charge.dispute.${each}`),
].join(", ");

/** They stand with the payments in Admin, and a search of Settings finds them too. */
export function PaymentSettings() {
  const a = useAdminText();
  const d = useDashboardText();
  const { data } = useQuery(integrationsQuery);
  return (
    <>
      <Group title={d.methods.stripe} lead={data && (data.methods.includes("stripe") ? a.ready : a.stripeLead)}>
        <AddressRow label={a.webhook} hint={a.webhookHint(STRIPE_EVENTS)} url={data?.stripe_webhook_url} />
        <SecretRow name="stripe_secret_key" />
        <SecretRow name="stripe_webhook_secret" />
      </Group>
      <Group title={d.methods.alipay} lead={data && (data.methods.includes("alipay") ? a.ready : a.alipayLead)}>
        <AddressRow label={a.notify} hint={a.notifyHint} url={data?.alipay_notify_url} />
        <SettingRow name="public_url" kind="text" />
        <SettingRow name="alipay_app_id" kind="text" />
        <SettingRow name="alipay_seller_id" kind="text" />
        <SettingRow name="yuan_per_dollar" />
        <SecretRow name="alipay_private_key" />
        <SecretRow name="alipay_public_key" />
      </Group>
    </>
  );
}
