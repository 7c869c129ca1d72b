/** What is cached from the server, and when it is fetched again. */

import {
  MutationCache,
  QueryCache,
  QueryClient,
  type QueryFilters,
  queryOptions,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { failureOf, isSignedOut, request } from "./client";
import { api } from "./routes";
import { whoAmI } from "./session";
import type { Job, Me, Page, Project, Status } from "./types";

/** Null when signed out. */
export const statusQuery = queryOptions({
  queryKey: ["status"],
  queryFn: () => api.status().catch((error) => (isSignedOut(error) ? null : Promise.reject(error))),
  staleTime: 2000,
});

/** Null when signed out. */
export const meQuery = queryOptions({
  queryKey: ["me"],
  queryFn: whoAmI,
  staleTime: 60_000,
  refetchOnWindowFocus: "always",
});

export const walletQuery = queryOptions({ queryKey: ["wallet"], queryFn: api.wallet, refetchInterval: 15_000 });

function noticeLostRights(error: unknown) {
  if (isSignedOut(error)) void cache.invalidateQueries(statusQuery);
  // An admin may have been made a member.
  if (failureOf(error).kind === "wrong_scope") void cache.invalidateQueries(meQuery);
}

// The server is often on this very machine, so the browser's idea of being offline says nothing about it.
export const cache = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLostRights }),
  mutationCache: new MutationCache({ onError: noticeLostRights }),
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

/** For the screens that are only shown once signed in. */
export function useStatus(): Status {
  return useQuery({ ...statusQuery, notifyOnChangeProps: ["data"] }).data as Status;
}

/** Likewise. */
export function useMe(): Me {
  return useQuery({ ...meQuery, notifyOnChangeProps: ["data"] }).data as Me;
}

export const useIsAdmin = () => useMe().scopes.includes("admin");

export const conversationQuery = (id: string) =>
  queryOptions({
    queryKey: ["conversation", id],
    queryFn: () => api.conversation(id),
    refetchInterval: ({ state }) => (state.error && state.data ? 2000 : false),
  });

export const modelsQuery = queryOptions({ queryKey: ["models"], queryFn: api.models });

export const settingsQuery = queryOptions({ queryKey: ["settings"], queryFn: api.settings });

/** What is on its way is waited for: it may predate the change, and may be a further page that the user asked for. */
export async function refreshShelves(): Promise<void> {
  const queryKey = ["conversations"];
  const going = cache.getQueryCache().findAll({ queryKey, fetchStatus: "fetching" });
  await Promise.allSettled(going.map((query) => query.promise));
  await cache.invalidateQueries({ queryKey }, { cancelRefetch: false });
}

export async function refreshConversation(id: string): Promise<void> {
  void refreshShelves();
  void cache.invalidateQueries(walletQuery);
  // A first fetch that is still on its way may predate the change, and would not be restarted.
  await cache.cancelQueries(conversationQuery(id));
  await cache.invalidateQueries(conversationQuery(id));
}

/** What is known of a conversation's files is cached under `["files", id]`, and a run's changes one level down. */
export const projectQuery = (id: string) =>
  queryOptions({
    queryKey: ["files", id, "project"],
    queryFn: () => request<Project>("GET", `/conversations/${id}/project`),
  });

export const jobsQuery = (id: string) =>
  queryOptions({
    queryKey: ["jobs", id],
    queryFn: () => request<Page<Job>>("GET", `/conversations/${id}/jobs`),
    refetchInterval: ({ state }) => (state.data?.items.some(({ running }) => running) ? 1000 : false),
  });

/** With `runs`, what other runs changed is left as it is: a long conversation has many of those. */
export async function refreshFiles(id: string, runs?: (string | null)[]): Promise<void> {
  const filter: QueryFilters = {
    queryKey: ["files", id],
    predicate: ({ queryKey: [, , part, runId] }) => !runs || part !== "run" || runs.includes(runId as string),
  };
  await cache.cancelQueries(filter);
  await cache.invalidateQueries(filter);
}

export async function refreshJobs(id: string): Promise<void> {
  await cache.cancelQueries(jobsQuery(id));
  await cache.invalidateQueries(jobsQuery(id));
}

/** A command to a conversation. It stays pending until the conversation shows its effect. */
export function useCommand<Input = void>(conversationId: string, run: (input: Input) => Promise<unknown>) {
  return useMutation({ mutationFn: run, onSettled: () => refreshConversation(conversationId) });
}
