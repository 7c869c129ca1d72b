/** The archive and the bin. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { Trash2, Upload } from "lucide-react";
import { useState } from "react";
import { request } from "../api/client";
import { organise, refreshLists, shelfQuery } from "../api/library";
import type { ConversationChange, ConversationInfo, Page } from "../api/types";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { useOrganisingText } from "../i18n/organising";
import { useTimes } from "../i18n/times";
import { titleOf } from "../shell/ConversationRow";
import { show } from "../shell/overlays";
import { Link } from "../shell/router";
import { TabbedPage } from "../shell/TabbedPage";
import { Button, IconButton } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Item, List } from "../ui/List";
import { Section } from "../ui/Section";
import { toastError } from "../ui/Toasts";

const TABS = ["archived", "bin"] as const;
const BIN_DAYS = 30;

const purge = ({ id }: ConversationInfo) => request("DELETE", `/conversations/${id}`);
const daysLeft = (deletedAt: number) => Math.max(0, Math.ceil(BIN_DAYS - (Date.now() - deletedAt) / 86_400_000));

async function emptyBin() {
  for (;;) {
    const { items } = await request<Page<ConversationInfo>>("GET", "/conversations", { query: { shelf: "bin" } });
    if (!items.length) return;
    for (const each of items) await purge(each);
  }
}

export default function Library({ name }: { name?: string }) {
  const t = useText();
  const w = useLibraryText();
  const o = useOrganisingText();
  const { day } = useTimes();
  const tab = name === "bin" ? name : "archived";
  const inBin = tab === "bin";
  const list = useInfiniteQuery(shelfQuery(tab));
  const [doomed, setDoomed] = useState<ConversationInfo | "all">();
  const change = (id: string, what: ConversationChange) => organise(id, what).catch(toastError);
  const action = inBin ? (
    <Button icon={Trash2} disabled={!list.data?.length} onClick={() => setDoomed("all")}>
      {o.emptyBin}
    </Button>
  ) : (
    <Button icon={Upload} onClick={() => show({ name: "import" })}>
      {o.import}
    </Button>
  );
  return (
    <TabbedPage title={w.library} base="/library" tabs={TABS} names={o.tabs} current={tab}>
      <Section title={o.tabs[tab]} lead={o.leads[tab]} actions={action}>
        <List list={list} empty={o.nothing[tab]}>
          {(each) => (
            <Item
              title={
                <Link href={`/c/${each.current}`} className="hover:underline">
                  {titleOf(each, t)}
                </Link>
              }
              facts={[day(each.updated_at), each.deleted_at && o.daysLeft(daysLeft(each.deleted_at))]}
              end={
                <>
                  <Button small onClick={() => change(each.id, inBin ? { deleted: false } : { archived: false })}>
                    {w.restore}
                  </Button>
                  <IconButton
                    icon={Trash2}
                    label={inBin ? o.purge : o.delete}
                    onClick={() => (inBin ? setDoomed(each) : change(each.id, { deleted: true }))}
                  />
                </>
              }
            />
          )}
        </List>
      </Section>
      {doomed && (
        <Confirm
          skippable={doomed !== "all"}
          title={doomed === "all" ? o.emptyBin : titleOf(doomed, t)}
          action={o.purge}
          run={() => (doomed === "all" ? emptyBin() : purge(doomed)).finally(refreshLists)}
          onClose={() => setDoomed(undefined)}
        >
          {o.purgeHint}
        </Confirm>
      )}
    </TabbedPage>
  );
}
