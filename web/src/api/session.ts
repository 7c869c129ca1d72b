/** Whose page this is. A change of user always loads the page afresh, so that nothing of the last one stays in memory. */

import { forgetAll, onReplaced, recall, remember } from "../ui/storage";
import { isSignedOut, request } from "./client";
import { keepProof } from "./proof";
import { api } from "./routes";
import type { Me, Session } from "./types";

const USER = "user";
let shownTo: string | undefined;

/** It never settles: whatever waits for it stays busy until the new page has come. */
export function leaveFor(address: string, how: "assign" | "replace" = "replace"): Promise<never> {
  location[how](address);
  return new Promise(() => {});
}

function handBrowserTo(userId: string) {
  for (const start of ["draft.", "open.", "seen"]) forgetAll(start);
  remember(USER, userId);
}

/** Drafts outlive a session that merely ended, and wait for the same user. */
export async function whoAmI(): Promise<Me | null> {
  const me = await api.me().catch((error) => (isSignedOut(error) ? null : Promise.reject(error)));
  if (!me) return null;
  const last = recall(USER);
  if (last !== me.id) handBrowserTo(me.id);
  if ((shownTo ?? (last || me.id)) !== me.id) return leaveFor("/");
  shownTo = me.id;
  return me;
}

export function watchForAnotherUser(): void {
  onReplaced(USER, () => leaveFor("/"));
  // The back button can bring back a whole page, as it was before signing out.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

export async function startSession(path: string, options?: Parameters<typeof request>[2]): Promise<void> {
  keepProof((await request<Session>("POST", path, options)).proof);
}

export async function signOut(): Promise<never> {
  await request<void>("DELETE", "/session").catch((error) => isSignedOut(error) || Promise.reject(error));
  keepProof("");
  handBrowserTo("");
  return leaveFor("/");
}
