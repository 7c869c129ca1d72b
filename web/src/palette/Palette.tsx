/** One box for finding conversations and for running commands. */

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Archive, ChevronDown, type LucideIcon, MessageSquare, Search, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { request } from "../api/client";
import { shelfQuery } from "../api/library";
import type { Page, Schema } from "../api/types";
import { useText } from "../i18n";
import { useOrganisingText } from "../i18n/organising";
import { useTimes } from "../i18n/times";
import { titleOf } from "../shell/ConversationRow";
import { navigate } from "../shell/router";
import { IconButton } from "../ui/Button";
import { Input } from "../ui/Input";
import { Problem } from "../ui/Problem";
import { Spinner } from "../ui/Spinner";
import { useCommands } from "./commands";
import { Keys } from "./Shortcuts";

interface Row {
  group: string;
  icon: LucideIcon;
  label: ReactNode;
  detail?: ReactNode;
  end?: ReactNode;
  run: () => unknown;
  /** The palette stays open. */
  stays?: boolean;
}

const RECENT = 6;
const folded = (text: string) => text.normalize("NFKC").toLowerCase();

function Marked({ excerpt: [before, match, after] }: Pick<Schema<"Hit">, "excerpt">) {
  return (
    <>
      {before}
      <mark className="rounded-sm bg-accent/20 font-medium text-ink">{match}</mark>
      {after}
    </>
  );
}

function useRows(typed: string) {
  const t = useText();
  const o = useOrganisingText();
  const { day } = useTimes();
  const q = /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(typed) ? typed : "";
  const recent = useInfiniteQuery({ ...shelfQuery("listed"), enabled: !typed });
  const search = useInfiniteQuery({
    queryKey: ["search", q],
    queryFn: ({ pageParam: cursor }) => request<Page<Schema<"Hit">>>("GET", "/search", { query: { q, cursor } }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    enabled: Boolean(q),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const words = folded(typed).split(/\s+/);
  const rows: Row[] = useCommands()
    .filter(({ label, rare }) => (typed ? words.every((word) => folded(label).includes(word)) : !rare))
    .map(({ keys, ...command }) => ({ ...command, group: o.commands, end: keys && <Keys keys={keys} /> }));
  for (const each of typed ? [] : (recent.data?.slice(0, RECENT) ?? [])) {
    const run = () => navigate(`/c/${each.current}`);
    rows.push({ group: o.recent, icon: MessageSquare, label: titleOf(each, t), end: day(each.updated_at), run });
  }
  for (const hit of q ? (search.data?.pages.flatMap((page) => page.items) ?? []) : []) {
    const marked = <Marked excerpt={hit.excerpt} />;
    rows.push({
      group: o.found,
      icon: hit.archived ? Archive : MessageSquare,
      label: hit.role ? hit.title || t.sidebar.untitled : marked,
      detail: hit.role && (
        <>
          {o.roles[hit.role]}
          {marked}
        </>
      ),
      end: day(hit.at),
      run: () => navigate(`/c/${hit.conversation_id}${hit.message ? `#message-${hit.message}` : ""}`),
    });
  }
  if (q && search.hasNextPage) {
    rows.push({ group: o.found, icon: ChevronDown, label: t.common.more, run: search.fetchNextPage, stays: true });
  }
  return { rows, error: search.error, isBusy: search.isFetching, isStale: Boolean(q) && search.isPlaceholderData };
}

export function Palette({ onClose }: { onClose: () => void }) {
  const t = useText();
  const o = useOrganisingText();
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState("");
  const [place, setPlace] = useState(0);
  const { rows, error, isBusy, isStale } = useRows(typed.trim());
  const active = Math.min(place, rows.length - 1);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  useEffect(() => void document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" }), [id, active]);

  function choose(row: Row | undefined) {
    if (!row) return;
    if (!row.stays) {
      dialog.current?.close();
      onClose();
    }
    row.run();
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setPlace((active + step + rows.length) % (rows.length || 1));
    // What was found for the last keystroke is not what the user is asking for.
    else if (event.key === "Enter") choose(isStale && rows[active]?.group === o.found ? undefined : rows[active]);
    else return;
    event.preventDefault();
  }

  return (
    <dialog
      ref={dialog}
      aria-label={o.palette}
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
      className="mx-auto mt-3 max-h-[min(36rem,84dvh)] w-[40rem] max-w-[calc(100vw-1.5rem)] flex-col rounded-2xl border bg-raised text-ink shadow-float backdrop:bg-scrim open:flex md:mt-[12dvh]"
    >
      <div className="flex items-center gap-1 border-b py-2 pr-2 pl-4 text-muted">
        {isBusy ? <Spinner /> : <Search />}
        <Input
          role="combobox"
          aria-expanded={rows.length > 0}
          aria-controls={id}
          aria-activedescendant={rows.length ? `${id}-${active}` : undefined}
          aria-label={o.palette}
          placeholder={o.placeholder}
          maxLength={500}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setPlace(0);
          }}
          onKeyDown={onKeyDown}
          className="border-0 text-base! outline-none"
        />
        <IconButton icon={X} label={t.common.close} onClick={onClose} />
      </div>
      <div id={id} role="listbox" aria-label={o.palette} className="overflow-y-auto px-2 pb-2 empty:hidden">
        {rows.map((row, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row is its place, and holds no state
          <div key={index} role="presentation">
            {row.group !== rows[index - 1]?.group && (
              <p aria-hidden className="px-2.5 pt-3 pb-1 text-xs font-medium text-muted">
                {row.group}
              </p>
            )}
            <button
              id={`${id}-${index}`}
              type="button"
              role="option"
              aria-selected={index === active}
              tabIndex={-1}
              onPointerMove={() => setPlace(index)}
              onClick={() => choose(row)}
              className="flex w-full scroll-my-8 items-start gap-3 rounded-lg px-2.5 py-2 text-left aria-selected:bg-hover"
            >
              <row.icon className="mt-0.5 text-muted" />
              <span className="min-w-0 flex-1">
                <span className="block truncate">{row.label}</span>
                {row.detail && <span className="line-clamp-2 text-xs/5 wrap-anywhere text-muted">{row.detail}</span>}
              </span>
              <span className="shrink-0 text-xs/5 text-muted max-sm:has-[kbd]:hidden">{row.end}</span>
            </button>
          </div>
        ))}
      </div>
      {error ? (
        <div className="p-3">
          <Problem error={error} />
        </div>
      ) : (
        !rows.length && (
          <p role="status" className="px-4 py-10 text-center text-muted">
            {isBusy ? t.common.loading : o.noMatch}
          </p>
        )
      )}
    </dialog>
  );
}
