/** The user's conversations: those that are pinned, then the folders, then the rest by age. */

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { FolderClosed, FolderOpen, FolderPlus } from "lucide-react";
import { type DragEvent, type ReactNode, useState } from "react";
import { type Folder, foldersQuery, organise, shelfQuery } from "../api/library";
import type { ConversationChange, ConversationInfo } from "../api/types";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { Button, IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";
import { recall, remember } from "../ui/storage";
import { toastError } from "../ui/Toasts";
import { ConversationRow, DRAGGED, MenuButton, ROW } from "./ConversationRow";
import { show } from "./overlays";

const AGES = ["today", "yesterday", "week", "older"] as const;
const HEADING = "px-2.5 pt-4 pb-1.5 text-xs font-medium text-muted";

function ageOf(time: number): (typeof AGES)[number] {
  const midnight = (at: number) => new Date(at).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(Date.now()) - midnight(time)) / 86_400_000);
  if (days <= 1) return days <= 0 ? "today" : "yesterday";
  return days <= 7 ? "week" : "older";
}

export function ConversationList() {
  const t = useText();
  const w = useLibraryText();
  const pinned = useInfiniteQuery(shelfQuery("pinned"));
  const rest = useInfiniteQuery(shelfQuery("unfiled"));
  const folders = useQuery(foldersQuery).data ?? [];
  const isBare = !rest.data?.length && !pinned.data?.length && !folders.length;
  return (
    <div className="flex flex-1 flex-col overflow-y-auto px-2 pb-2">
      {rest.isPending && <Loading />}
      {rest.isSuccess && isBare && <p className="px-4 py-10 text-center text-muted">{t.sidebar.empty}</p>}
      {Boolean(pinned.data?.length) && (
        <Drop change={{ pinned: true }}>
          <h2 className={HEADING}>{w.pinned}</h2>
          <Rows items={pinned.data} />
          <More list={pinned} />
        </Drop>
      )}
      {!isBare && (
        <section>
          <div className="flex items-end justify-between">
            <h2 className={HEADING}>{w.folders}</h2>
            <IconButton icon={FolderPlus} label={w.newFolder} onClick={() => show({ name: "nameFolder" })} />
          </div>
          {folders.map((folder) => (
            <FolderRows key={folder.id} folder={folder} />
          ))}
        </section>
      )}
      <Drop change={{ pinned: false, folder_id: null }} className="flex-1">
        {AGES.map((age) => {
          const group = rest.data?.filter((item) => ageOf(item.updated_at) === age);
          return group?.length ? (
            <section key={age}>
              <h2 className={HEADING}>{t.sidebar.ages[age]}</h2>
              <Rows items={group} />
            </section>
          ) : null;
        })}
        <More list={rest} />
      </Drop>
    </div>
  );
}

function FolderRows({ folder }: { folder: Folder }) {
  const w = useLibraryText();
  const [open, setOpen] = useState(() => Boolean(recall(`open.${folder.id}`)));
  const list = useInfiniteQuery({ ...shelfQuery("listed", folder.id), enabled: open });
  const Icon = open ? FolderOpen : FolderClosed;
  function toggle() {
    remember(`open.${folder.id}`, open ? "" : "yes");
    setOpen(!open);
  }
  return (
    <Drop change={{ pinned: false, folder_id: folder.id }}>
      <div className="group relative">
        <button type="button" aria-expanded={open} onClick={toggle} className={`${ROW} pr-9`}>
          <Icon className="text-muted" />
          <span className="truncate">{folder.name}</span>
        </button>
        <MenuButton title={folder.name} onOpen={(anchor) => show({ name: "folderMenu", folder, anchor })} />
      </div>
      {open && (
        <div className="ml-4.5 border-l pl-1.5">
          {list.data?.length === 0 && <p className="px-2.5 py-2 text-xs text-muted">{w.emptyFolder}</p>}
          <Rows items={list.data} />
          <More list={list} />
        </div>
      )}
    </Drop>
  );
}

function Rows({ items = [] }: { items?: ConversationInfo[] }) {
  return (
    <ul className="space-y-px">
      {items.map((item) => (
        <ConversationRow key={item.id} conversation={item} />
      ))}
    </ul>
  );
}

type Listing = Pick<
  ReturnType<typeof useInfiniteQuery>,
  "error" | "isLoadingError" | "isFetchNextPageError" | "hasNextPage" | "isFetchingNextPage" | "fetchNextPage"
>;

function More({ list }: { list: Listing }) {
  const t = useText();
  return (
    <>
      {(list.isLoadingError || list.isFetchNextPageError) && <Problem error={list.error} />}
      {list.hasNextPage && (
        <Button
          small
          variant="quiet"
          busy={list.isFetchingNextPage}
          onClick={() => list.fetchNextPage()}
          className="mt-1 w-full"
        >
          {t.sidebar.more}
        </Button>
      )}
    </>
  );
}

/** A conversation that is dropped here gets this change. Its menu does the same by keyboard or touch. */
function Drop(props: { change: ConversationChange; className?: string; children: ReactNode }) {
  const [over, setOver] = useState(false);
  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer.types.includes(DRAGGED)) return;
    event.preventDefault();
    setOver(true);
  }
  function onDrop(event: DragEvent) {
    const id = event.dataTransfer.getData(DRAGGED);
    if (!id) return;
    event.preventDefault();
    setOver(false);
    organise(id, props.change).catch(toastError);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: dragging is only a shortcut for the menu
    <div
      onDragOver={onDragOver}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
      className={`rounded-lg ${over ? "bg-accent/8 ring-1 ring-accent ring-inset" : ""} ${props.className ?? ""}`}
    >
      {props.children}
    </div>
  );
}
