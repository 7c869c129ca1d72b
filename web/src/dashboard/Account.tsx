import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { depart, offerQuery, patch, remove, useAction } from "../api/accounts";
import { useMe } from "../api/queries";
import { useText } from "../i18n";
import { useDashboardText } from "../i18n/dashboard";
import { useSignInText } from "../i18n/signIn";
import { Personal } from "../settings/Personal";
import { Prompts } from "../settings/Prompts";
import { Group, Line } from "../settings/Row";
import SignOut from "../signin/SignOut";
import { asked } from "../signin/ways";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";

type Part = "email" | "password";

export function Account() {
  const t = useText();
  const d = useDashboardText();
  const w = useSignInText();
  const me = useMe();
  const label = useQuery(offerQuery).data?.oidc_label;
  const [changing, setChanging] = useState<Part>();
  const [saved, setSaved] = useState(false);
  const sso = useAction(() => (me.has_oidc ? remove("/me/oidc") : depart("/me/oidc")));
  const change = (part: Part, name: string) => (
    <Button
      small
      aria-label={name}
      onClick={() => {
        setSaved(false);
        setChanging(part);
      }}
    >
      {d.change}
    </Button>
  );
  return (
    <>
      <Problem error={sso.error ?? (sso.isIdle && asked("error") && { kind: asked("error") })} />
      {saved && <Notice tone="success" title={t.common.saved} />}
      <Group title={d.signIn}>
        <Line name={w.email} hint={me.email ?? d.notSet}>
          {change("email", d.changeEmail)}
        </Line>
        <Line name={w.password} hint={me.has_password ? d.isSet : d.notSet}>
          {change("password", d.changePassword)}
        </Line>
        {(label || me.has_oidc) && (
          <Line name={label ?? "SSO"} hint={me.has_oidc ? d.connected : d.notConnected}>
            <Button small busy={sso.isPending} onClick={() => sso.mutate()}>
              {me.has_oidc ? d.disconnect : d.connectSso}
            </Button>
          </Line>
        )}
        <Line name={d.roles[me.role]} hint={me.id}>
          <SignOut />
        </Line>
      </Group>
      <Personal />
      {me.scopes.includes("conversations") && <Prompts />}
      {changing && (
        <ChangeDialog part={changing} onSaved={() => setSaved(true)} onClose={() => setChanging(undefined)} />
      )}
    </>
  );
}

function ChangeDialog({ part, onSaved, onClose }: { part: Part; onSaved: () => void; onClose: () => void }) {
  const d = useDashboardText();
  const w = useSignInText();
  const me = useMe();
  const [typed, box] = useFields({ email: me.email ?? "", password: "", current: "" });
  // A password is of no use without an address to sign in by.
  const [withEmail, withPassword] = [part === "email" || !me.email, part === "password"];
  const body = {
    email: withEmail ? typed.email : undefined,
    password: withPassword ? typed.password : undefined,
    current_password: me.has_password ? typed.current : undefined,
  };
  const save = useAction(() => patch("/me", body), onSaved);
  return (
    <FormDialog
      title={withPassword ? d.changePassword : d.changeEmail}
      save={save}
      ready={!Object.values(body).includes("")}
      onClose={onClose}
    >
      {withEmail && (
        <Field data-autofocus label={w.email} inputMode="email" autoComplete="username" {...box("email")} />
      )}
      {me.has_password && (
        <Field
          data-autofocus
          label={d.currentPassword}
          type="password"
          autoComplete="current-password"
          {...box("current")}
        />
      )}
      {withPassword && (
        <Field
          data-autofocus
          label={d.newPassword}
          hint={d.passwordHint}
          type="password"
          autoComplete="new-password"
          {...box("password")}
        />
      )}
    </FormDialog>
  );
}
