/** A user's own pages. */

import { useMe } from "../api/queries";
import { useDashboardText } from "../i18n/dashboard";
import { Keys } from "../keys/Keys";
import { Webhooks } from "../keys/Webhooks";
import { TabbedPage } from "../shell/TabbedPage";
import { Account } from "./Account";
import { Docs } from "./Docs";
import { Usage } from "./Usage";
import { Wallet } from "./Wallet";

const PAGES = { wallet: Wallet, keys: KeysAndWebhooks, usage: Usage, docs: Docs, account: Account };
const TABS = Object.keys(PAGES) as (keyof typeof PAGES)[];

export default function Dashboard({ name }: { name?: string }) {
  const d = useDashboardText();
  const { scopes } = useMe();
  // A browser that signed in with a key has only that key's scopes.
  const tabs = scopes.includes("account") && scopes.includes("chat") ? TABS : (["docs", "account"] as const);
  const current = tabs.find((each) => each === name) ?? tabs[0];
  const Content = PAGES[current];
  return (
    <TabbedPage title={d.title} base="/dashboard" tabs={tabs} names={d.tabs} current={current}>
      <Content />
    </TabbedPage>
  );
}

function KeysAndWebhooks() {
  return (
    <>
      <Keys />
      <Webhooks />
    </>
  );
}
