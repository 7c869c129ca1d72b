/** Chooses between signing in, the first run and the app itself. */

import { useQuery } from "@tanstack/react-query";
import { useEffect, useLayoutEffect } from "react";
import { profileQuery } from "../api/profile";
import { meQuery, statusQuery } from "../api/queries";
import { useText } from "../i18n";
import { Boundary } from "../ui/Boundary";
import { Broken, onDemand } from "../ui/OnDemand";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";
import { theme } from "../ui/theme";
import { Welcome } from "../ui/Welcome";
import { Redirect, usePath } from "./router";
import { Shell } from "./Shell";

const SignIn = onDemand(() => import("../signin/SignIn"));
const SignOut = onDemand(() => import("../signin/SignOut"));
const FirstRun = onDemand(() => import("../setup/FirstRun"));

export function App() {
  const { locale } = useText();
  const chosenTheme = theme.useValue();
  useLayoutEffect(() => {
    document.documentElement.lang = locale;
    document.documentElement.dataset.theme = chosenTheme;
  }, [locale, chosenTheme]);
  return (
    <Boundary fallback={<Broken />}>
      <Screen />
    </Boundary>
  );
}

function Screen() {
  const { data: status, error: statusError, refetch: refetchStatus } = useQuery(statusQuery);
  const { data: me, error: meError, refetch: refetchMe } = useQuery(meQuery);
  const { data: profile, isFetched: isDressed, refetch: refetchProfile } = useQuery(profileQuery);
  const isStale = Boolean(me) && profile === null;
  useEffect(() => {
    if (isStale) void refetchProfile();
  }, [isStale, refetchProfile]);
  const path = usePath();
  // Each tells of a sign-in or a sign-out in another tab, and the other must then follow.
  const disagree = status !== undefined && me !== undefined && !status !== !me;
  useEffect(() => {
    if (disagree) void Promise.all([refetchStatus(), refetchMe()]);
  }, [disagree, refetchStatus, refetchMe]);
  if (status === null || me === null) return <SignIn />;
  // The profile may change the language and the theme, so nothing is drawn before it.
  if (status && me && isDressed) {
    if (path === "/login" || path === "/signup") return <Redirect to="/" />;
    const isBare = status.problem?.kind === "no_provider" && !status.providers.length;
    return path === "/" && isBare && me.scopes.includes("admin") ? <FirstRun /> : <Shell />;
  }
  const error = statusError ?? meError;
  if (error) {
    return (
      <Welcome title="Yuba">
        <Problem
          error={error}
          onRetry={() => Promise.all([refetchStatus(), refetchMe()])}
          actions={me && <SignOut />}
        />
      </Welcome>
    );
  }
  return (
    <div className="flex h-dvh">
      <Loading />
    </div>
  );
}
