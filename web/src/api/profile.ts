/** The user's own choices. The browser keeps a copy of the language and the theme, for the first paint. */

import { queryOptions, useQuery } from "@tanstack/react-query";
import { language, showLanguage } from "../i18n";
import { toastError } from "../ui/Toasts";
import { theme } from "../ui/theme";
import { isSignedOut, request } from "./client";
import { cache } from "./queries";
import type { Schema } from "./types";

export type Profile = Schema<"Profile">;

const UNSET: Profile = { name: "", avatar: "", language: null, theme: null, confirmations: true, system_prompt: "" };
let saving: Promise<unknown> = Promise.resolve();

/** Null when signed out. */
export const profileQuery = queryOptions({
  queryKey: ["profile"],
  async queryFn({ signal }): Promise<Profile | null> {
    await saving;
    const profile = await request<Profile>("GET", "/profile").catch((error) =>
      isSignedOut(error) ? null : Promise.reject(error),
    );
    if (!profile || signal.aborted) return profile;
    if (profile.theme) theme.adopt(profile.theme);
    if (profile.language) language.adopt(profile.language);
    await showLanguage();
    // One that was chosen on the sign-in page is saved, once this profile is in the cache.
    if (!profile.language && language.get() !== "system") setTimeout(keep, 0, { language: language.get() });
    return profile;
  },
  staleTime: 60_000,
  refetchOnWindowFocus: "always",
  retryOnMount: false,
});

export const useProfile = (): Profile => useQuery(profileQuery).data ?? UNSET;

/** Changes reach the server in the order in which they were made. */
export function saveProfile(body: Partial<Profile>): Promise<void> {
  void cache.cancelQueries(profileQuery);
  const saved = saving.then(async () => {
    cache.setQueryData(profileQuery.queryKey, await request<Profile>("PATCH", "/profile", { body }));
  });
  saving = saved.catch(() => {});
  return saved;
}

function keep(choice: Partial<Profile>) {
  if (cache.getQueryData(profileQuery.queryKey)) saveProfile(choice).catch(toastError);
}
language.onChosen((chosen) => keep({ language: chosen }));
theme.onChosen((chosen) => keep({ theme: chosen }));
