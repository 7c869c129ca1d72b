/** The routes of changes, files and the project, and their caches. They are loaded with the panels. */

import { queryOptions } from "@tanstack/react-query";
import { API, request } from "./client";
import type * as T from "./types";

/** Whose changes: the conversation's, the scratch copy's, or those of the run with this id. */
export type Scope = "conversation" | "scratch" | `run:${string}`;

export const runOf = (scope: Scope) => (scope.startsWith("run:") ? scope.slice(4) : undefined);
const at = (id: string, rest: string) => `/conversations/${id}/${rest}`;

export const workApi = {
  undo: (id: string, selection: T.Selection, uncertain = false) =>
    request<T.Restored>("POST", at(id, "undo"), { body: { selection, uncertain } }),
  rewind: (id: string, message: number, files: boolean) =>
    request<T.Restored>("POST", at(id, "rewind"), { body: { message, files } }),
  fork: (id: string, message: number) => request<T.ConversationDetail>("POST", at(id, "fork"), { body: { message } }),
  apply: (id: string, version: string | null, paths: string[]) =>
    request<T.Restored>("POST", at(id, "scratch/apply"), { body: { version, paths } }),
  discard: (id: string) => request<void>("DELETE", at(id, "scratch")),
  trust: (id: string, digest: string) => request<void>("PUT", at(id, "project/trust"), { body: { digest } }),
  distrust: (id: string) => request<void>("DELETE", at(id, "project/trust")),
  stopJob: (id: string, job: string) => request<void>("POST", at(id, `jobs/${job}/stop`)),
  preview: (id: string, content: string) => request<T.Preview>("POST", at(id, "preview"), { body: { content } }),
  imageUrl: (id: string, path: string, version: number) =>
    `${API}${at(id, "image")}?${new URLSearchParams({ path, v: `${version}` })}`,
};

/** With a `path`, it is that file's diff. A scratch copy's `version` keeps the diff in step with the list. */
export function changesQuery(
  id: string,
  scope: Scope,
  more: { git?: boolean; path?: string; version?: string | null },
) {
  const runId = runOf(scope);
  const url = runId ? `/runs/${runId}/changes` : at(id, scope === "scratch" ? "scratch" : "changes");
  const query = { git: `${Boolean(more.git)}`, path: more.path, diffs: more.path && "true" };
  return queryOptions({
    queryKey: ["files", id, runId ? "run" : scope, runId, query, more.version],
    queryFn: () => request<T.Review>("GET", url, { query }),
    // The stream says when a run's changes are out of date. Git and the scratch copy can change without a word.
    refetchOnWindowFocus: Boolean(more.git) || scope === "scratch",
  });
}

export const folderQuery = (id: string, path: string) =>
  queryOptions({
    queryKey: ["files", id, "folder", path],
    queryFn: () => request<T.Listing>("GET", at(id, "files"), { query: { path } }),
  });

export const fileQuery = (id: string, path: string) =>
  queryOptions({
    queryKey: ["files", id, "file", path],
    queryFn: () => request<T.FileView>("GET", at(id, "file"), { query: { path } }),
    gcTime: 0,
  });

export const toolsQuery = (id: string) =>
  queryOptions({ queryKey: ["tools", id], queryFn: () => request<T.Page<T.Tool>>("GET", at(id, "tools")) });
