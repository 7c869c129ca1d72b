/** The routes of Settings and Statistics, and their caches. They are loaded with those screens. */

import { queryOptions, useMutation } from "@tanstack/react-query";
import { API, request } from "./client";
import { cache } from "./queries";
import type * as T from "./types";

const provider = (id: string) => `/providers/${encodeURIComponent(id)}`;

export const settingsApi = {
  change: (body: Record<string, T.Setting["value"]>) => request<T.Settings>("PATCH", "/settings", { body }),
  checkFile: (text: string) => request<T.Schema<"Verdict">>("POST", "/settings/file/check", { body: { text } }),
  saveFile: (body: T.Schema<"ConfigFile">) => request<T.Schema<"ConfigFile">>("PUT", "/settings/file", { body }),

  addProvider: (body: T.NewProvider) => request<T.Provider>("POST", "/providers", { body }),
  changeProvider: (id: string, body: T.ProviderChange) => request<T.Provider>("PATCH", provider(id), { body }),
  removeProvider: (id: string) => request<void>("DELETE", provider(id)),
  addKeys: (id: string, api_key: string) => request<T.Provider>("POST", `${provider(id)}/keys`, { body: { api_key } }),
  removeKey: (id: string, keyId: string) => request<T.Provider>("DELETE", `${provider(id)}/keys/${keyId}`),
  testProvider: (id: string) => request<T.Examination>("POST", `${provider(id)}/test`),
  testDraft: (body: T.ProviderDraft) => request<T.Examination>("POST", "/provider-tests", { body }),
  findLocal: () => request<T.Page<T.LocalServer>>("POST", "/local-servers"),
  startSignIn: () => request<{ url: string }>("POST", "/openrouter/sign-in", { body: { origin: location.origin } }),
  finishSignIn: (code: string) => request<T.Provider>("POST", "/openrouter/sign-in/finish", { body: { code } }),

  override: (name: string, override: T.Override | null) =>
    request<T.PriceList>("PATCH", "/catalogue", { body: { overrides: { [name]: override } } }),
  refreshPrices: () => request<T.PriceList>("POST", "/catalogue/refresh"),

  csvUrl: (month: string, by?: string) => `${API}/statistics.csv?${new URLSearchParams({ month, ...(by && { by }) })}`,
};

/** How often an open page looks for what changed behind it: a file that was edited, or a key's health. */
export const WATCH_MS = 5000;

export const templatesQuery = queryOptions({
  queryKey: ["templates"],
  queryFn: () => request<T.Page<T.Template>>("GET", "/templates"),
  staleTime: Number.POSITIVE_INFINITY,
});

export const providersQuery = queryOptions({
  queryKey: ["providers"],
  queryFn: () => request<T.Page<T.Provider>>("GET", "/providers"),
  refetchInterval: WATCH_MS,
});

/** With those that menus leave out. */
export const allModelsQuery = queryOptions({
  queryKey: ["models", "all"],
  queryFn: () => request<T.Page<T.Model>>("GET", "/models", { query: { hidden: "true" } }),
});

export const fileQuery = queryOptions({
  queryKey: ["settings", "file"],
  queryFn: () => request<T.Schema<"ConfigFile">>("GET", "/settings/file"),
  refetchInterval: WATCH_MS,
});

export const serverQuery = queryOptions({
  queryKey: ["server"],
  queryFn: () => request<T.Schema<"ServerInfo">>("GET", "/server"),
});

export const cachesQuery = queryOptions({
  queryKey: ["settings", "caches"],
  queryFn: () => request<T.Page<T.Schema<"CacheInfo">>>("GET", "/caches"),
});

export const priceListQuery = queryOptions({
  queryKey: ["catalogue"],
  queryFn: () => request<T.PriceList>("GET", "/catalogue"),
});

/** The empty month is the present one. */
export const statisticsQuery = (month: string) =>
  queryOptions({
    queryKey: ["statistics", month],
    queryFn: () => request<T.Statistics>("GET", "/statistics", { query: { month } }),
  });

const FOLLOW_SETTINGS = ["status", "me", "account", "settings", "providers", "models", "catalogue"];

export async function refreshSettings(): Promise<void> {
  await Promise.all(FOLLOW_SETTINGS.map((name) => cache.invalidateQueries({ queryKey: [name] })));
}

/** A change to the settings. It stays pending until the page shows its effect. */
export function useChange<Input = void>(run: (input: Input) => Promise<unknown>) {
  return useMutation({ mutationFn: run, onSuccess: refreshSettings });
}
