/** The frame of Settings. A new page is a component, a line in `PAGES` and its name. */

import { useText } from "../i18n";
import { useSettingsText } from "../i18n/settings";
import { KeysPage } from "../keys/Keys";
import { Webhooks } from "../keys/Webhooks";
import { Providers } from "../providers/Providers";
import { TabbedPage } from "../shell/TabbedPage";
import { Access } from "./Access";
import { Budgets } from "./Budgets";
import { Editor } from "./Editor";
import { General } from "./General";
import { Models } from "./Models";
import { Network } from "./Network";
import { Safety } from "./Safety";

const PAGES = {
  general: General,
  providers: Providers,
  models: Models,
  budgets: Budgets,
  safety: Safety,
  network: Network,
  keys: KeysPage,
  webhooks: Webhooks,
  access: Access,
};
const TABS = Object.keys(PAGES) as (keyof typeof PAGES)[];

export default function Settings({ name }: { name?: string }) {
  const t = useText();
  const s = useSettingsText();
  const current = TABS.find((each) => each === name) ?? "general";
  const Content = PAGES[current];
  return (
    <TabbedPage title={t.settings.title} base="/settings" tabs={TABS} names={s.pages} current={current}>
      <Editor>
        <Content />
      </Editor>
    </TabbedPage>
  );
}
