/** The frame of Settings. A new page is a component, a line in `PAGES` and its name. */

import { SearchX } from "lucide-react";
import { useEffect, useState } from "react";
import { useText } from "../i18n";
import { useKeysText } from "../i18n/keys";
import { useProviderText } from "../i18n/providers";
import { useSettingsText } from "../i18n/settings";
import { KeysPage } from "../keys/Keys";
import { Webhooks } from "../keys/Webhooks";
import { Providers } from "../providers/Providers";
import { Link } from "../shell/router";
import { TabbedPage } from "../shell/TabbedPage";
import { Empty } from "../ui/Empty";
import { Input } from "../ui/Input";
import { Access } from "./Access";
import { Budgets } from "./Budgets";
import { Editor } from "./Editor";
import { General } from "./General";
import { Models } from "./Models";
import { Network } from "./Network";
import { Prompts } from "./Prompts";
import { Safety } from "./Safety";
import { Server } from "./Server";
import { Findable, ONLY_WITH_FINDS, Under } from "./search";
import { Translation } from "./Translation";

const PAGES = {
  general: General,
  prompts: Prompts,
  providers: Providers,
  models: Models,
  translation: Translation,
  budgets: Budgets,
  safety: Safety,
  network: Network,
  keys: KeysPage,
  webhooks: Webhooks,
  access: Access,
  server: Server,
};
type Name = keyof typeof PAGES;
const TABS = Object.keys(PAGES) as Name[];

export default function Settings({ name }: { name?: string }) {
  const t = useText();
  const s = useSettingsText();
  const [typed, setTyped] = useState("");
  const search = typed.trim();
  const current = TABS.find((each) => each === name) ?? "general";
  const Content = PAGES[current];
  useEffect(() => {
    const stop = () => setTyped("");
    addEventListener("popstate", stop);
    return () => removeEventListener("popstate", stop);
  }, []);
  const box = (
    <Input
      type="search"
      aria-label={s.search}
      placeholder={s.search}
      value={typed}
      onChange={(event) => setTyped(event.target.value)}
      className="max-w-40 md:max-w-64"
    />
  );
  return (
    <TabbedPage
      title={t.settings.title}
      base="/settings"
      tabs={TABS}
      names={s.pages}
      current={search ? undefined : current}
      actions={box}
    >
      <Editor>{search ? <Results search={search} /> : <Content />}</Editor>
    </TabbedPage>
  );
}

function Results({ search }: { search: string }) {
  const s = useSettingsText();
  const p = useProviderText();
  const k = useKeysText();
  // These pages are lists, which are found whole.
  const lists: Partial<Record<Name, string[]>> = {
    providers: ["providers", "base_url", "api_key", p.lead, p.addProvider, p.key, p.baseUrl, p.discover],
    keys: ["keys", k.title, k.lead],
    webhooks: ["webhooks", k.hooksLead],
  };
  return (
    <div className="group/results flex flex-col gap-8">
      {TABS.map((name) => {
        const Page = PAGES[name];
        return (
          <div key={name} className={`flex flex-col gap-4 ${ONLY_WITH_FINDS}`}>
            <Link href={`/settings/${name}`} className="w-fit text-xs font-medium text-accent hover:underline">
              {s.pages[name]} ›
            </Link>
            <Under title={s.pages[name]} search={search}>
              {lists[name] ? (
                <Findable terms={lists[name]}>
                  <div className="flex flex-col gap-8">
                    <Page />
                  </div>
                </Findable>
              ) : (
                <Page />
              )}
            </Under>
          </div>
        );
      })}
      <div role="status" className="group-has-data-found/results:hidden">
        <Empty icon={SearchX} words={s.nothingFound} />
      </div>
    </div>
  );
}
