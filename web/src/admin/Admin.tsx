/** An admin's pages for running Yuba for several users. */

import { useMe } from "../api/queries";
import { useText } from "../i18n";
import { useAdminText } from "../i18n/admin";
import { TabbedPage } from "../shell/TabbedPage";
import { AccessNotice } from "./AccessNotice";
import { Codes } from "./Codes";
import { Payments } from "./Payments";
import { Pricing } from "./Pricing";
import { User } from "./User";
import { Users } from "./Users";

const PAGES = { users: Users, pricing: Pricing, codes: Codes, payments: Payments };
const TABS = Object.keys(PAGES) as (keyof typeof PAGES)[];

export default function Admin({ name, item }: { name?: string; item?: string }) {
  const t = useText();
  const a = useAdminText();
  const { auth_mode } = useMe();
  const current = TABS.find((each) => each === name) ?? "users";
  const Content = PAGES[current];
  return (
    <TabbedPage title={t.sidebar.admin} base="/admin" tabs={TABS} names={a.tabs} current={current}>
      {auth_mode !== "multi-user" && <AccessNotice title={a.notShared} />}
      {item ? <User key={item} id={item} /> : <Content />}
    </TabbedPage>
  );
}
