/** A search draws every page at once, and each part leaves itself out unless it matches. */

import { createContext, type ReactNode, use } from "react";
import { matches } from "../ui/matches";

export type Terms = readonly (string | undefined)[];

/** What is searched for, and the titles above this part, which count as its words too. */
const Searching = createContext<{ search: string; above: Terms }>({ search: "", above: [] });

/** For what frames findable parts: it goes when none of them is found. */
export const ONLY_WITH_FINDS = "[&:not(:has([data-found]))]:hidden";

export const useIsSearching = () => Boolean(use(Searching).search);

export function Under({ title, search, children }: { title: string; search?: string; children: ReactNode }) {
  const outer = use(Searching);
  return <Searching value={{ search: search ?? outer.search, above: [...outer.above, title] }}>{children}</Searching>;
}

/** With no terms, it is never among the results. */
export function Findable({ terms, children }: { terms?: Terms; children: ReactNode }) {
  const { search, above } = use(Searching);
  if (!search) return children;
  if (!terms || !matches(search, [...above, ...terms])) return null;
  return (
    <div data-found className="min-w-0">
      <Searching value={{ search: "", above }}>{children}</Searching>
    </div>
  );
}
