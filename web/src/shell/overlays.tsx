/** The dialogs that any part of the app can open. One is open at a time, and its code is fetched when it is. */

import { useSyncExternalStore } from "react";
import type { Folder } from "../api/library";
import type { ConversationInfo } from "../api/types";
import { onDemand } from "../ui/OnDemand";

export type Overlay =
  | { name: "palette" | "shortcuts" | "import" | "prompts" }
  | { name: "menu"; conversation: ConversationInfo; anchor: HTMLElement }
  | { name: "rename" | "move" | "export"; conversation: ConversationInfo }
  | { name: "folderMenu"; folder: Folder; anchor: HTMLElement }
  | { name: "nameFolder"; folder?: Folder; conversation?: ConversationInfo }
  | { name: "deleteFolder"; folder: Folder };

const Dialogs = onDemand(() => import("../library/Dialogs"));
const changes = new EventTarget();
let present: Overlay | undefined;

export function show(overlay: Overlay | undefined): void {
  present = overlay;
  changes.dispatchEvent(new Event("change"));
}

function subscribe(listener: () => void) {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

export function Overlays() {
  const overlay = useSyncExternalStore(subscribe, () => present);
  return overlay && <Dialogs overlay={overlay} onClose={() => present === overlay && show(undefined)} />;
}
