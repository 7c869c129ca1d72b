/** The frame of the app: the conversation list beside the present screen. */

import { useEffect, useState } from "react";
import { useIsAdmin } from "../api/queries";
import { focusComposer } from "../composer/Composer";
import { Conversation } from "../conversation/Conversation";
import { Home } from "../home/Home";
import { lookUp, useText } from "../i18n";
import { Button } from "../ui/Button";
import { Drawer } from "../ui/Dialog";
import { onDemand } from "../ui/OnDemand";
import { Loading } from "../ui/Spinner";
import { Toasts } from "../ui/Toasts";
import { Overlays } from "./overlays";
import { OpenDrawer } from "./panels";
import { Redirect, useConversationId, usePath } from "./router";
import { Sidebar } from "./Sidebar";
import { onShortcut, sidebar, toggleSidebar } from "./shortcuts";
import { useUpdates } from "./useUpdates";

const Settings = onDemand(() => import("../settings/Settings"), <Loading />);
const Statistics = onDemand(() => import("../statistics/Statistics"), <Loading />);
const Dashboard = onDemand(() => import("../dashboard/Dashboard"), <Loading />);
const Library = onDemand(() => import("../library/Library"), <Loading />);
const Admin = onDemand(() => import("../admin/Admin"), <Loading />);

/** Where a member is sent from each screen that only admins have. */
const INSTEAD = { settings: "/dashboard/account", statistics: "/dashboard/usage", admin: "/dashboard/wallet" };

function skip() {
  document.querySelector("main")?.focus();
  focusComposer();
}

export function Shell() {
  const t = useText();
  const [drawer, setDrawer] = useState(false);
  const close = () => setDrawer(false);
  const isHidden = sidebar.useValue() === "hidden";
  useUpdates();

  useEffect(() => {
    const onNavigate = () => setDrawer(false);
    // A used sign-in link is of no interest to a browser that is signed in anyway.
    if (new URLSearchParams(location.search).has("signin")) history.replaceState(null, "", location.pathname);
    addEventListener("popstate", onNavigate);
    addEventListener("keydown", onShortcut);
    return () => {
      removeEventListener("popstate", onNavigate);
      removeEventListener("keydown", onShortcut);
    };
  }, []);

  return (
    <OpenDrawer value={() => (matchMedia("(min-width: 48rem)").matches ? toggleSidebar() : setDrawer(true))}>
      <div className="flex h-dvh overflow-hidden">
        <Button onClick={skip} className="fixed top-2 left-2 z-10 not-focus:-translate-y-20">
          {t.sidebar.skip}
        </Button>
        <div className={`hidden w-68 shrink-0 flex-col border-r bg-panel ${isHidden ? "" : "md:flex"}`}>
          <Sidebar />
        </div>
        <main tabIndex={-1} className="flex min-w-0 flex-1 flex-col outline-none">
          <Screen />
        </main>
      </div>
      <Toasts />
      <Overlays />
      {drawer && (
        <Drawer title={t.sidebar.title} onClose={close}>
          <Sidebar onClose={close} />
        </Drawer>
      )}
    </OpenDrawer>
  );
}

function Screen() {
  const id = useConversationId();
  const isAdmin = useIsAdmin();
  const [, screen = "", page, item] = usePath().split("/");
  const instead = !isAdmin && lookUp(INSTEAD, screen);
  if (instead) return <Redirect to={instead} />;
  if (screen === "dashboard") return <Dashboard name={page} />;
  if (screen === "admin") return <Admin name={page} item={item} />;
  if (screen === "settings") return <Settings name={page} />;
  if (screen === "library") return <Library name={page} />;
  if (screen === "statistics") return <Statistics />;
  return id ? <Conversation key={id} id={id} /> : <Home />;
}
