/** What a visitor sees: /login and /signup. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { offerQuery } from "../api/accounts";
import type { Offer } from "../api/types";
import { explain, useText } from "../i18n";
import { useSignInText } from "../i18n/signIn";
import { navigate, Redirect, usePath } from "../shell/router";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field, useFields } from "../ui/Input";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { Welcome } from "../ui/Welcome";
import { asked, ByKey, ByPassword, BySingleSignOn, enter } from "./ways";

export default function SignIn() {
  const path = usePath();
  const { data: offer, error, refetch } = useQuery(offerQuery);
  if (!offer) {
    return (
      error && (
        <Welcome title="Yuba">
          <Problem error={error} onRetry={refetch} />
        </Welcome>
      )
    );
  }
  if (path === "/signup") return <SignUp offer={offer} />;
  if (path === "/login" || offer.auth_mode !== "multi-user") return <LogIn offer={offer} />;
  const query = path === "/" ? location.search : `?${new URLSearchParams({ next: path + location.search })}`;
  return <Redirect to={`/login${query}`} />;
}

function LogIn({ offer }: { offer: Offer }) {
  const w = useSignInText();
  const isShared = offer.auth_mode === "multi-user";
  const [byKey, setByKey] = useState(!isShared);
  return (
    <Welcome title={w.title} lead={isShared ? undefined : w.lead}>
      {asked("signin") === "expired" && <Notice tone="warning" title={w.expired} />}
      <Problem error={asked("error") && { kind: asked("error") }} />
      {byKey ? <ByKey /> : <ByPassword />}
      {offer.oidc_label && <BySingleSignOn label={offer.oidc_label} />}
      <div className="-mb-2 flex flex-wrap justify-center gap-x-3">
        {offer.sign_up !== "closed" && (
          <Button small variant="quiet" onClick={() => navigate("/signup")}>
            {w.signUp}
          </Button>
        )}
        <Button small variant="quiet" onClick={() => setByKey(!byKey)}>
          {byKey ? w.usePassword : w.useKey}
        </Button>
      </div>
    </Welcome>
  );
}

function SignUp({ offer }: { offer: Offer }) {
  const t = useText();
  const w = useSignInText();
  const [typed, box] = useFields({ email: "", password: "", invitation: asked("invitation") });
  const invitation = typed.invitation.trim() || undefined;
  const signUp = useMutation({ mutationFn: () => enter("/signup", { body: { ...typed, invitation } }) });
  const [closed, wayOut] = explain(t, "sign_up_closed");
  const needsInvitation = offer.sign_up === "invitation";
  return (
    <Welcome title={w.signUp}>
      {offer.sign_up === "closed" ? (
        <Notice title={closed}>{wayOut}</Notice>
      ) : (
        <>
          <Form onSubmit={signUp.mutate} className="space-y-4">
            <Field autoFocus label={w.email} inputMode="email" autoComplete="username" required {...box("email")} />
            <Field
              label={w.password}
              hint={w.shortest(offer.shortest_password)}
              type="password"
              autoComplete="new-password"
              required
              {...box("password")}
            />
            {(needsInvitation || asked("invitation")) && (
              <Field label={w.invitation} required={needsInvitation} {...box("invitation")} />
            )}
            <Problem error={signUp.error} />
            <Button type="submit" variant="primary" busy={signUp.isPending} className="w-full">
              {w.create}
            </Button>
          </Form>
          {offer.oidc_label && <BySingleSignOn label={offer.oidc_label} invitation={invitation} />}
        </>
      )}
      <Button small variant="quiet" onClick={() => navigate("/login")} className="-mb-2 w-full">
        {w.haveAccount}
      </Button>
    </Welcome>
  );
}
