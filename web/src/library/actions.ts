/** What can be done to a conversation as a whole, for its menu and for the palette. */

import { Archive, ArchiveRestore, Download, FolderInput, PencilLine, Pin, PinOff, Trash2 } from "lucide-react";
import { organise } from "../api/library";
import type { ConversationChange, ConversationInfo } from "../api/types";
import { useOrganisingText } from "../i18n/organising";
import { useOpenConversation } from "../shell/ConversationRow";
import { show } from "../shell/overlays";
import { navigate } from "../shell/router";
import { toast, toastError } from "../ui/Toasts";
import type { Action } from "./Menu";

export function useActions(conversation: ConversationInfo | undefined): Action[] {
  const o = useOrganisingText();
  const open = useOpenConversation();
  if (!conversation) return [];
  const { id, root, pinned, archived } = conversation;
  const change = (what: ConversationChange) => () => void organise(id, what).catch(toastError);
  const putAway = (where: "archived" | "deleted") => async () => {
    try {
      await organise(id, { [where]: true });
    } catch (error) {
      return toastError(error);
    }
    if (open?.root === root) navigate("/");
    toast(o[where], [o.undo, change({ [where]: false })]);
  };
  return [
    { label: o.rename, icon: PencilLine, run: () => show({ name: "rename", conversation }) },
    { label: pinned ? o.unpin : o.pin, icon: pinned ? PinOff : Pin, run: change({ pinned: !pinned }) },
    { label: o.move, icon: FolderInput, run: () => show({ name: "move", conversation }) },
    { label: o.export, icon: Download, run: () => show({ name: "export", conversation }) },
    archived
      ? { label: o.unarchive, icon: ArchiveRestore, run: change({ archived: false }) }
      : { label: o.archive, icon: Archive, run: putAway("archived") },
    { label: o.delete, icon: Trash2, run: putAway("deleted"), danger: true },
  ];
}
