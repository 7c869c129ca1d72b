/** The ways in: a key, a password and single sign-on. */

import { useMutation } from "@tanstack/react-query";
import { depart } from "../api/accounts";
import { ApiError, isSignedOut } from "../api/client";
import { leaveFor, startSession } from "../api/session";
import { useSignInText } from "../i18n/signIn";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field, useFields } from "../ui/Input";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { Copyable } from "../ui/Secret";

export const asked = (name: string) => new URLSearchParams(location.search).get(name) ?? "";

/** Signs in, and goes on to the page that was wanted, if that is one of Yuba's. */
export async function enter(...session: Parameters<typeof startSession>): Promise<never> {
  await startSession(...session);
  const wanted = asked("next") || location.pathname + location.search;
  return leaveFor(/^\/(c|settings|statistics|dashboard|admin|library)\b/.test(wanted) ? wanted : "/");
}

async function enterWithKey(key: string) {
  // A header cannot carry other characters, and `fetch` would fail as if the server were down.
  if (!/^[ -~]+$/.test(key)) throw new ApiError("not_signed_in", "", 401);
  await enter("/session", { headers: { Authorization: `Bearer ${key}` } });
}

export function ByKey() {
  const w = useSignInText();
  const [{ key }, box] = useFields({ key: "" });
  const signIn = useMutation({ mutationFn: enterWithKey });
  return (
    <>
      <div className="space-y-2">
        <p>{w.byLink}</p>
        <Copyable text="yuba serve" label={w.copyCommand} />
      </div>
      <Form onSubmit={() => signIn.mutate(key.trim())} className="space-y-3 border-t pt-5">
        <Field label={w.key} type="password" autoComplete="current-password" required {...box("key")} />
        {isSignedOut(signIn.error) ? <Notice tone="danger" title={w.wrongKey} /> : <Problem error={signIn.error} />}
        <Button type="submit" variant="primary" busy={signIn.isPending} className="w-full">
          {w.submit}
        </Button>
      </Form>
    </>
  );
}

export function ByPassword() {
  const w = useSignInText();
  const [body, box] = useFields({ email: "", password: "" });
  const signIn = useMutation({ mutationFn: () => enter("/login", { body }) });
  return (
    <Form onSubmit={signIn.mutate} className="space-y-4">
      <Field autoFocus label={w.email} inputMode="email" autoComplete="username" required {...box("email")} />
      <Field label={w.password} type="password" autoComplete="current-password" required {...box("password")} />
      <Problem error={signIn.error} />
      <Button type="submit" variant="primary" busy={signIn.isPending} className="w-full">
        {w.submit}
      </Button>
    </Form>
  );
}

export function BySingleSignOn({ label, invitation }: { label: string; invitation?: string }) {
  const w = useSignInText();
  const going = useMutation({ mutationFn: () => depart("/oidc/start", { invitation }) });
  return (
    <div className="space-y-3 border-t pt-5">
      <Problem error={going.error} />
      <Button busy={going.isPending} onClick={() => going.mutate()} className="w-full">
        {w.continueWith(label)}
      </Button>
    </div>
  );
}
