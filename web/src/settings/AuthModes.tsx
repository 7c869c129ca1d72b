import { useState } from "react";
import { patch, refreshAccount } from "../api/accounts";
import { useMe } from "../api/queries";
import { startSession } from "../api/session";
import { refreshSettings, settingsApi, useChange } from "../api/settings";
import type { Me } from "../api/types";
import { useAccessText } from "../i18n/access";
import { useDashboardText } from "../i18n/dashboard";
import { useSignInText } from "../i18n/signIn";
import { navigate } from "../shell/router";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { Notice } from "../ui/Notice";
import { CARD, Section } from "../ui/Section";
import { useEditing } from "./Editor";
import { Row } from "./Row";

type Mode = Me["auth_mode"];
const MODES: Mode[] = ["private", "open", "multi-user"];

async function switchMode(from: unknown, to: Mode) {
  // In open mode this browser may have no session, and would shut itself out.
  if (from === "open") await startSession("/session");
  await settingsApi.change({ auth_mode: to });
}

export function AuthModes() {
  const a = useAccessText();
  const me = useMe();
  const setting = useEditing().settings.items.find(({ name }) => name === "auth_mode");
  const [wanted, setWanted] = useState<{ mode: Mode; needsLogin: boolean }>();
  const hasLogin = Boolean(me.email) && (me.has_password || me.has_oidc);
  const close = () => setWanted(undefined);
  const openAccount = (
    <Button small onClick={() => navigate("/dashboard/account")}>
      {a.openAccount}
    </Button>
  );
  return (
    <Section title={a.who}>
      {setting?.locked && <Notice title={a.locked(setting.variable)}>{a.lockedHint}</Notice>}
      {setting?.value === "multi-user" && !hasLogin && (
        <Notice tone="warning" title={a.noLogin} actions={openAccount} />
      )}
      <div className={`${CARD} divide-y`}>
        {MODES.map((mode) => (
          <Row
            key={mode}
            about={
              <>
                <p className="font-medium">{a.modes[mode]}</p>
                <p className="text-xs text-muted">{a.meanings[mode]}</p>
              </>
            }
          >
            {mode === setting?.value ? (
              <span className="font-medium text-accent">{a.inUse}</span>
            ) : (
              <Button
                small
                aria-label={a.switchTo(a.modes[mode])}
                disabled={setting?.locked}
                onClick={() => setWanted({ mode, needsLogin: mode === "multi-user" && !hasLogin })}
              >
                {a.switch}
              </Button>
            )}
          </Row>
        ))}
      </div>
      {wanted?.needsLogin ? (
        <LoginFirst from={setting?.value} onClose={close} />
      ) : (
        wanted && (
          <Confirm
            title={a.switchTo(a.modes[wanted.mode])}
            action={a.switch}
            run={() => switchMode(setting?.value, wanted.mode).finally(refreshSettings)}
            onClose={close}
          >
            {wanted.mode === "private" && setting?.value === "open" ? a.meanings.private : a.warnings[wanted.mode]}
          </Confirm>
        )
      )}
    </Section>
  );
}

function LoginFirst({ from, onClose }: { from: unknown; onClose: () => void }) {
  const a = useAccessText();
  const w = useSignInText();
  const d = useDashboardText();
  const me = useMe();
  const [{ email, password }, box] = useFields({ email: me.email ?? "", password: "" });
  const save = useChange(async () => {
    await patch("/me", me.has_password ? { email, current_password: password } : { email, password });
    await refreshAccount();
    await switchMode(from, "multi-user");
  });
  return (
    <FormDialog
      title={a.switchTo(a.modes["multi-user"])}
      action={a.switch}
      save={save}
      ready={Boolean(email && password)}
      onClose={onClose}
    >
      <p className="text-muted">{a.loginFirst}</p>
      <Field data-autofocus label={w.email} inputMode="email" autoComplete="username" {...box("email")} />
      <Field
        label={me.has_password ? d.currentPassword : w.password}
        hint={d.passwordHint}
        type="password"
        autoComplete="new-password"
        {...box("password")}
      />
    </FormDialog>
  );
}
