/** The routes of keys, webhooks, wallets and users, and their caches. They are loaded with those screens. */

import { keepPreviousData, queryOptions, useInfiniteQuery, useMutation } from "@tanstack/react-query";
import "../i18n/accountErrors";
import { request } from "./client";
import { cache } from "./queries";
import { leaveFor } from "./session";
import type * as T from "./types";

type Query = Record<string, string | undefined>;

export const accountQuery = <Body>(path: string, query: Query = {}) =>
  queryOptions({ queryKey: ["account", path, query], queryFn: () => request<Body>("GET", path, { query }) });

export const offerQuery = accountQuery<T.Offer>("/login");
export const integrationsQuery = accountQuery<T.Integrations>("/integrations");

/** A list that comes a page at a time. While its query changes, the last result stays in view. */
export function useList<Item>(path: string, query: Query = {}, refetchInterval?: number) {
  return useInfiniteQuery({
    queryKey: ["account", "list", path, query],
    queryFn: ({ pageParam }) => request<T.Page<Item>>("GET", path, { query: { ...query, cursor: pageParam } }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    placeholderData: keepPreviousData,
    refetchInterval,
  });
}

export async function refreshAccount(): Promise<void> {
  await Promise.all(["account", "wallet", "me"].map((name) => cache.invalidateQueries({ queryKey: [name] })));
}

/** A change. It stays pending until the page shows its effect, and what it returns, maybe a secret, is not cached. */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  then?: (result: Result) => void,
) {
  return useMutation({
    mutationFn: run,
    gcTime: 0,
    async onSuccess(result) {
      await refreshAccount();
      then?.(result);
    },
  });
}

export const post = <Result>(path: string, body?: unknown) => request<Result>("POST", path, { body });
export const patch = <Result>(path: string, body: unknown) => request<Result>("PATCH", path, { body });
export const remove = (path: string) => request<void>("DELETE", path).then(refreshAccount);

/** Asks the server where to go, for a sign-in or a payment, and goes there. */
export async function depart(path: string, body?: unknown): Promise<never> {
  return leaveFor((await post<{ url: string }>(path, body)).url, "assign");
}
