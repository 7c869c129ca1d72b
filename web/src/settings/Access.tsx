import { useQuery } from "@tanstack/react-query";
import { integrationsQuery } from "../api/accounts";
import { useAccessText } from "../i18n/access";
import { Link } from "../shell/router";
import { AuthModes } from "./AuthModes";
import { useEditing } from "./Editor";
import { AddressRow, SecretRow } from "./integrations";
import { PaymentSettings } from "./PaymentSettings";
import { Group, SettingRow } from "./Row";
import { Findable, useIsSearching } from "./search";

export function Access() {
  const a = useAccessText();
  const { settings, edits } = useEditing();
  const redirect = useQuery(integrationsQuery).data?.oidc_redirect_url;
  const hasIssuer = !edits.oidc_issuer && settings.items.some(({ name, value }) => name === "oidc_issuer" && value);
  const lead = (
    <>
      {a.membersLead}{" "}
      <Link href="/admin/users" className="text-accent hover:underline">
        {a.openAdmin}
      </Link>
    </>
  );
  return (
    <>
      <Findable terms={["auth_mode", a.who, ...Object.values(a.modes), ...Object.values(a.meanings)]}>
        <AuthModes />
      </Findable>
      <Group title={a.members} lead={lead}>
        <SettingRow name="sign_up" options={Object.entries(a.policies)} />
        <SettingRow name="welcome_credit_micro" kind="dollars" />
      </Group>
      <Group title={a.address}>
        <SettingRow name="public_url" kind="text" />
        <SettingRow name="allowed_hosts" kind="lines" />
        <SettingRow name="trusted_proxies" kind="lines" />
      </Group>
      <Group title={a.oidc} lead={a.oidcLead}>
        <AddressRow label={a.redirect} hint={a.redirectHint} url={redirect} />
        <SettingRow name="oidc_issuer" kind="text" />
        <SettingRow name="oidc_client_id" kind="text" />
        <SettingRow name="oidc_label" kind="text" />
        <SecretRow name="oidc_client_secret" blocked={!hasIssuer && a.issuerFirst} />
      </Group>
      {useIsSearching() && <PaymentSettings />}
      <Group title={a.limits}>
        <SettingRow name="member_cpus" />
        <SettingRow name="member_cpu_seconds" />
        <SettingRow name="member_memory_mb" />
        <SettingRow name="member_processes" />
        <SettingRow name="member_disk_mb" />
      </Group>
    </>
  );
}
