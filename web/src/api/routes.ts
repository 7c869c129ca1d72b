/** One function for each route of the API that the first page needs. */

import { API, request } from "./client";
import type * as T from "./types";

type Cursor = string | null;

export const api = {
  status: () => request<T.Status>("GET", "/status"),
  me: () => request<T.Me>("GET", "/me"),
  wallet: () => request<T.Wallet>("GET", "/billing/wallet"),

  settings: () => request<T.Settings>("GET", "/settings"),
  models: () => request<T.Page<T.Model>>("GET", "/models"),
  folder: (path: string) => request<T.Folder>("GET", "/folders", { query: { path } }),

  create: (body: T.NewConversation) => request<T.ConversationDetail>("POST", "/conversations", { body }),
  conversation: (id: string) => request<T.ConversationDetail>("GET", `/conversations/${id}`),
  change: (id: string, body: T.ConversationChange) =>
    request<T.ConversationDetail>("PATCH", `/conversations/${id}`, { body }),
  log: (id: string, cursor: Cursor, limit?: number) =>
    request<T.Page<T.LoggedEvent>>("GET", `/conversations/${id}/log`, { query: { cursor, limit: limit?.toString() } }),
  logAround: (id: string, message: number) =>
    request<T.Page<T.LoggedEvent>>("GET", `/conversations/${id}/log`, { query: { around: `${message}` } }),
  branch: (id: string, body: T.NewBranches, key: string) =>
    request<T.Page<T.Schema<"Started">>>("POST", `/conversations/${id}/branches`, {
      body,
      headers: { "Idempotency-Key": key },
    }),
  send: (id: string, body: T.NewMessage, key: string) =>
    request<T.Accepted>("POST", `/conversations/${id}/messages`, { body, headers: { "Idempotency-Key": key } }),

  approvePlan: (id: string, changes: string) =>
    request<T.Accepted>("POST", `/conversations/${id}/plan/approve`, { body: { changes } }),
  redo: (id: string) => request<T.Restored>("POST", `/conversations/${id}/redo`),

  commands: (language: string) => request<T.Page<T.Command>>("GET", "/commands", { query: { language } }),
  command: (body: T.NewCommand) => request<T.SlashReply>("POST", "/commands", { body }),
  completePath: (query: { q: string; conversation_id?: string | null; workspace?: string }) =>
    request<T.Page<string>>("GET", "/path-completions", { query }),

  context: (id: string) => request<T.WindowReport>("GET", `/conversations/${id}/context`),
  compact: (id: string) => request<T.Accepted>("POST", `/conversations/${id}/compact`),
  pin: (id: string, seq: number, pinned: boolean) =>
    request<void>(pinned ? "PUT" : "DELETE", `/conversations/${id}/messages/${seq}/pin`),
  editSummary: (id: string, seq: number, text: string) =>
    request<void>("PUT", `/conversations/${id}/summaries/${seq}`, { body: { text } }),
  revertSummary: (id: string, seq: number) => request<void>("DELETE", `/conversations/${id}/summaries/${seq}`),

  run: (runId: string) => request<T.RunInfo>("GET", `/runs/${runId}`),
  cancel: (runId: string) => request<T.RunInfo>("POST", `/runs/${runId}/cancel`),
  continue: (runId: string, body?: T.NewCaps) => request<T.RunInfo>("POST", `/runs/${runId}/continue`, { body }),
  answer: (runId: string, body: T.NewAnswer) => request<T.RunInfo>("POST", `/runs/${runId}/answer`, { body }),

  pictureUrl: (blob: string) => `${API}/pictures/${encodeURIComponent(blob)}`,
  outputUrl: (outputId: string) => `${API}/outputs/${encodeURIComponent(outputId)}`,
};
