/** Tells the user when a run ends or needs an answer, unless they are looking at it. */

import { cache, conversationQuery } from "../api/queries";
import type { Schema } from "../api/types";
import { lookUp } from "../i18n";
import type { LibraryText } from "../i18n/library";
import { preference } from "../ui/preference";
import { recall, remember } from "../ui/storage";
import { toast } from "../ui/Toasts";
import { navigate } from "./router";

export const notifications = preference("notifications", ["off", "on"]);

/** Asks the browser for leave, which it gives only over HTTPS or on this machine. */
export async function enableNotifications(): Promise<boolean> {
  const granted = "Notification" in window && (await Notification.requestPermission()) === "granted";
  notifications.set(granted ? "on" : "off");
  return granted;
}

const FRESH_MS = 6000;
const FOCUSED_FIRST_MS = 300;
const told = new Set<string>();

/** A run may need an answer before its card has been drawn. */
async function cardsAreShown() {
  await new Promise((resolve) => setTimeout(resolve, 1500));
  return document.querySelector("[data-role=branch]");
}

export async function announce(change: Schema<"Changed">, w: LibraryText): Promise<void> {
  const { id, root, run_id, status, at, changed_at } = change;
  const [news, key] = [status && lookUp(w.news, status), `${run_id}.${at}`];
  // A conversation also changes when it is renamed, long after its run.
  if (!news || told.has(key) || changed_at - at > FRESH_MS) return;
  told.add(key);
  const [title, url] = [change.title || "Yuba", `/c/${id}`];
  const openId = location.pathname.split("/")[2] ?? "";
  const isRelated = cache.getQueryData(conversationQuery(openId).queryKey)?.root === root;
  const isShown = id === openId || (isRelated && (status !== "waiting" || Boolean(await cardsAreShown())));
  if (!document.hidden && !isShown) toast(`${news}${title}`, [w.open, () => navigate(url)]);
  if (document.hasFocus() && !document.hidden) return remember("seen", key);
  await new Promise((resolve) => setTimeout(resolve, FOCUSED_FIRST_MS));
  if (recall("seen") === key || notifications.get() !== "on" || Notification.permission !== "granted") return;
  // Every tab may get this far. With one tag, the system shows one notification.
  const options = { body: w.notices[status as keyof LibraryText["news"]], tag: key, data: { url } };
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) return worker.showNotification(title, options);
  new Notification(title, options).onclick = () => {
    window.focus();
    navigate(url);
  };
}
