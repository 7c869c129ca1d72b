/** Sends exports to the server one after another, and follows each import. It outlives the dialog that shows it. */

import { useSyncExternalStore } from "react";
import { API, ApiError, failureOf, request } from "../api/client";
import { proofHeader } from "../api/proof";
import { cache } from "../api/queries";
import type { Schema } from "../api/types";

export type Progress = Schema<"ImportProgress">;

export interface Importing {
  status: Progress["status"];
  /** The file that is on its way, and how much of it has gone. */
  upload?: { name: string; share: number };
  /** One for each file that has arrived. */
  files: Progress[];
  failures?: { name: string; error: unknown }[];
}

const LOOK_MS = 300;
const LATEST = "/imports/latest";
const listeners = new Set<() => void>();
let state: Importing | undefined;
let stopping = new AbortController();

function set(next: Importing | undefined) {
  state = next;
  for (const listener of listeners) listener();
}
function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const useImporting = () => useSyncExternalStore(subscribe, () => state);
export const isWatched = () => listeners.size > 0;
export const forget = () => state?.status !== "running" && set(undefined);
export const stop = () => stopping.abort();

/** Only XMLHttpRequest tells how much has been sent. */
function upload(file: File, onShare: (share: number) => void): Promise<Progress> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", `${API}/imports`);
    call.responseType = "json";
    for (const [name, value] of Object.entries(proofHeader())) call.setRequestHeader(name, value);
    call.upload.onprogress = ({ loaded, total }) => onShare(loaded / (total || 1));
    call.onloadend = () => {
      const { kind = call.status === 413 ? "import_too_large" : "offline", message } = call.response?.error ?? {};
      if (call.status === 202) resolve(call.response);
      else reject(new ApiError(kind, message, call.status));
    };
    stopping.signal.addEventListener("abort", () => call.abort());
    call.send(file);
  });
}

async function follow(progress: Progress, earlier: Progress[]): Promise<Progress> {
  let latest = progress;
  while (latest.status === "running") {
    set({ status: "running", files: [...earlier, latest] });
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    try {
      if (stopping.signal.aborted && !latest.stopping) await request("DELETE", LATEST);
      latest = await request<Progress>("GET", LATEST);
    } catch (error) {
      if (failureOf(error).kind !== "offline" || stopping.signal.aborted) throw error;
    }
  }
  return latest;
}

/** A file that fails does not keep the others from being imported. */
async function run(starts: [name: string, start: (done: Progress[]) => Promise<Progress>][]): Promise<Importing> {
  const files: Progress[] = [];
  const failures: Importing["failures"] = [];
  stopping = new AbortController();
  for (const [name, start] of starts) {
    try {
      const last = await follow(await start(files), files);
      files.push(last);
      if (last.error) failures.push({ name, error: last.error });
      if (last.status === "stopped") stopping.abort();
    } catch (error) {
      files.push(...(state?.files.slice(files.length) ?? []));
      if (!stopping.signal.aborted) failures.push({ name, error });
    }
    if (stopping.signal.aborted) break;
  }
  const status = stopping.signal.aborted ? "stopped" : failures.length === starts.length ? "failed" : "done";
  const ended: Importing = { status, files, failures };
  set(ended);
  void cache.invalidateQueries({ queryKey: ["conversations"] });
  return ended;
}

export function importFiles(chosen: File[]): Promise<Importing> {
  return run(
    chosen.map((file) => [
      file.name,
      (files) => {
        const show = (share: number) =>
          set({ status: "running", upload: { name: file.name, share }, files: [...files] });
        show(0);
        return stopping.signal.aborted ? Promise.reject(stopping.signal.reason) : upload(file, show);
      },
    ]),
  );
}

/** Picks up an import that another tab began, or this one before it was reloaded. */
export async function rejoin(): Promise<void> {
  const latest = state ? undefined : await request<Progress>("GET", LATEST).catch(() => undefined);
  if (latest?.status === "running" && !state) await run([["", async () => latest]]);
}
