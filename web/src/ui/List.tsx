/** Lists of records that come from the server, with their loading, empty and failed states. */

import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
import { useText } from "../i18n";
import { Button } from "./Button";
import { Problem } from "./Problem";
import { CARD } from "./Section";
import { Loading } from "./Spinner";

interface Props<T> {
  list: UseInfiniteQueryResult<T[]>;
  empty: string;
  children: (item: T) => ReactNode;
}

export function List<T extends { id: string }>({ list, empty, children }: Props<T>) {
  const t = useText();
  return (
    <>
      <Problem error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {list.data?.length === 0 && <Nothing>{empty}</Nothing>}
      <ul className={`${CARD} divide-y empty:hidden`}>
        {list.data?.map((item) => (
          <Fragment key={item.id}>{children(item)}</Fragment>
        ))}
      </ul>
      {list.hasNextPage && (
        <Button
          small
          variant="quiet"
          busy={list.isFetchingNextPage}
          onClick={() => list.fetchNextPage()}
          className="w-full"
        >
          {t.common.more}
        </Button>
      )}
    </>
  );
}

export function Nothing({ children }: { children: ReactNode }) {
  return <p className="rounded-xl border border-dashed border-edge px-4 py-8 text-center text-muted">{children}</p>;
}

interface ItemProps {
  title: ReactNode;
  tags?: ReactNode;
  /** Short facts under the title. Those that are false or empty are left out. */
  facts?: (string | false | 0 | null | undefined)[];
  /** A figure or buttons. */
  end?: ReactNode;
  children?: ReactNode;
}

export function Item({ title, tags, facts = [], end, children }: ItemProps) {
  return (
    <li className="space-y-3 px-4 py-3">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="min-w-0 font-medium">{title}</span>
            {tags}
          </p>
          <p className="text-xs text-muted empty:hidden">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <div className="flex shrink-0 items-center gap-1 tabular-nums empty:hidden">{end}</div>
      </div>
      {children}
    </li>
  );
}

export function Tiles({ tiles }: { tiles: [name: string, value: string, note?: string][] }) {
  return (
    <dl className="grid grid-cols-2 gap-3 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none">
      {tiles.map(([name, value, note]) => (
        <div key={name} className={`${CARD} space-y-0.5 p-4`}>
          <dt className="text-muted">{name}</dt>
          <dd className="text-2xl font-semibold tracking-tight tabular-nums wrap-anywhere">{value}</dd>
          {note && <dd className="text-xs text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
