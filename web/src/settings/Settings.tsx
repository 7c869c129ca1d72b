/** The frame of Settings. A new page is a component, a line in `PAGES` and its name. */

import { useQuery } from "@tanstack/react-query";
import { Box, Network as NetworkIcon, Plug, ShieldCheck, SlidersHorizontal, Wallet } from "lucide-react";
import { settingsQuery, statusQuery } from "../api/queries";
import { WATCH_MS } from "../api/settings";
import { useText } from "../i18n";
import { useSettingsText } from "../i18n/settings";
import { Providers } from "../providers/Providers";
import { Page } from "../shell/Page";
import { Link } from "../shell/router";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";
import { Budgets } from "./Budgets";
import { Editor } from "./Editor";
import { General } from "./General";
import { Models } from "./Models";
import { Network } from "./Network";
import { Safety } from "./Safety";

const PAGES = [
  { name: "general", icon: SlidersHorizontal, Content: General },
  { name: "providers", icon: Plug, Content: Providers },
  { name: "models", icon: Box, Content: Models },
  { name: "budgets", icon: Wallet, Content: Budgets },
  { name: "safety", icon: ShieldCheck, Content: Safety },
  { name: "network", icon: NetworkIcon, Content: Network },
] as const;

export default function Settings({ name }: { name?: string }) {
  const t = useText();
  const s = useSettingsText();
  const page = PAGES.find((each) => each.name === name) ?? PAGES[0];
  const watched = { staleTime: 0, retryOnMount: true, refetchInterval: WATCH_MS };
  const settings = useQuery({ ...settingsQuery, ...watched });
  // The header reports a broken file, and learns of it from the status.
  useQuery({ ...statusQuery, ...watched, notifyOnChangeProps: [] });
  const tabs = (
    <nav aria-label={t.settings.title} className="shrink-0 border-b">
      <div className="column flex overflow-x-auto max-md:px-2">
        {PAGES.map((each) => (
          <Link
            key={each.name}
            href={`/settings/${each.name}`}
            aria-current={each === page ? "page" : undefined}
            className="flex h-11 shrink-0 items-center gap-2 border-b-2 border-transparent px-1.5 text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink md:mr-3 md:px-1"
          >
            <each.icon className="max-lg:hidden" />
            {s.pages[each.name]}
          </Link>
        ))}
      </div>
    </nav>
  );
  return (
    <Page title={t.settings.title} tabs={tabs} scrollKey={page.name}>
      <div className="column flex min-h-full flex-col gap-8 py-6">
        {settings.data ? (
          <Editor settings={settings.data}>
            <page.Content />
          </Editor>
        ) : settings.error ? (
          <Problem error={settings.error} onRetry={settings.refetch} />
        ) : (
          <Loading />
        )}
      </div>
    </Page>
  );
}
