/** The files of a draft. Those that the server has outlive a reload, and the others go on arriving off screen. */

import { useEffect, useMemo, useReducer } from "react";
import type { Schema } from "../api/types";
import { recall, remember } from "../ui/storage";
import { draftOf, newKey, offerDraft, rewrite } from "./draft";

export type Attached = Schema<"Attached">;

export interface Arrival {
  key: string;
  file: File;
  stop: AbortController;
  /** From 0 to 1. */
  progress?: number;
  error?: unknown;
}

const changes = new EventTarget();
const arrivals = new Map<string, Arrival[]>();

const stored = (id: string) => recall(`draft.${id}.files`) || "[]";
export const filesOf = (id: string): Attached[] => JSON.parse(stored(id));
export const arrivalsOf = (id: string) => arrivals.get(id) ?? [];

function setFiles(id: string, files: Attached[]) {
  remember(`draft.${id}.files`, files.length ? JSON.stringify(files) : "");
  changes.dispatchEvent(new Event(id));
}

/** Puts uploads in a conversation's composer, after whatever is there. */
export function offerFiles(id: string, files: Attached[]): void {
  setFiles(id, [...new Map([...filesOf(id), ...files].map((each) => [each.id, each])).values()]);
}

/** A draft belongs to the conversation, so it goes along from one version to another. */
export function moveDraft(from: string, to: string): void {
  if (from === to) return;
  const [text, files] = [draftOf(from), filesOf(from)];
  discardDraft(from);
  if (text) offerDraft(to, text);
  offerFiles(to, files);
}

export function discardDraft(id: string): void {
  rewrite(id, "");
  setFiles(id, []);
}

export function dropFiles(id: string, uploadIds: string[]): void {
  setFiles(
    id,
    filesOf(id).filter((each) => !uploadIds.includes(each.id)),
  );
}

export function setArrivals(id: string, list: Arrival[]): void {
  arrivals.set(id, list);
  changes.dispatchEvent(new Event(id));
}

export function changeArrival(id: string, key: string, change: Partial<Arrival> | null): void {
  setArrivals(
    id,
    arrivalsOf(id).flatMap((each) => (each.key !== key ? each : change ? { ...each, ...change } : [])),
  );
}

export function addFiles(id: string, files: Iterable<File>): void {
  const added = [...files].map((file) => ({ key: newKey(), file, stop: new AbortController() }));
  setArrivals(id, [...arrivalsOf(id).filter(({ error }) => !error), ...added]);
  import("../attachments/uploading").then(
    ({ uploadAll }) => uploadAll(id, added),
    () => {
      for (const { key } of added) changeArrival(id, key, { error: { kind: "offline" } });
    },
  );
}

export function useFiles(id: string) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    changes.addEventListener(id, redraw);
    // Another tab may have sent or removed them.
    addEventListener("storage", redraw);
    return () => {
      changes.removeEventListener(id, redraw);
      removeEventListener("storage", redraw);
    };
  }, [id]);
  const json = stored(id);
  const ready = useMemo<Attached[]>(() => JSON.parse(json), [json]);
  return { ready, arrivals: arrivalsOf(id) };
}
