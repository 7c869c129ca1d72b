/** What any part of a conversation's screen can ask of the screen: to open a panel or a dialog. */

import { useMutation } from "@tanstack/react-query";
import { createContext, use } from "react";
import { refreshFiles } from "../api/queries";
import type { Of, Restored } from "../api/types";
import type { Scope } from "../api/work";

export const TABS = ["changes", "files", "project", "tools", "jobs"] as const;

export interface View {
  tab: (typeof TABS)[number];
  scope?: Scope;
  /** The file whose diff or content is shown. */
  path?: string;
}

export interface RewindPoint {
  seq: number;
  /** Of a message of the user's. */
  text?: string;
  attachments?: Of<"user_message">["attachments"];
  /** Nothing comes after it. */
  last?: boolean;
}

export interface Desk {
  id: string;
  open: (view: View) => void;
  rewindFrom: (point: RewindPoint) => void;
  /** Tells the user if any path was left as it was. */
  report: (result: Restored) => void;
}

export const DeskContext = createContext<Desk | null>(null);
export const useDesk = () => use(DeskContext) as Desk;

/** An undo, a redo or the like. It stays pending until the page shows its effect. */
export function useRestore<Input = void>(run: (input: Input) => Promise<Restored>) {
  const { id, report } = useDesk();
  return useMutation({ mutationFn: run, onSuccess: report, onSettled: () => refreshFiles(id) });
}
