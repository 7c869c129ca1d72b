/** Lists of conversations, and how a conversation is listed. */

import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { request } from "./client";
import { cache, refreshShelves } from "./queries";
import { api } from "./routes";
import type { ConversationChange, ConversationInfo, Page, Schema } from "./types";

export type Folder = Schema<"ConversationFolder">;
export type Shelf = "listed" | "pinned" | "unfiled" | "archived" | "bin";

export const shelfQuery = (shelf: Shelf, folder_id?: string) =>
  infiniteQueryOptions({
    queryKey: ["conversations", shelf, folder_id],
    queryFn: ({ pageParam: cursor }) =>
      request<Page<ConversationInfo>>("GET", "/conversations", { query: { cursor, shelf, folder_id } }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    select: everyItem,
  });

/** One that moved between two fetches is on two pages. */
function everyItem({ pages }: { pages: Page<ConversationInfo>[] }) {
  return [...new Map(pages.flatMap((page) => page.items).map((each) => [each.id, each])).values()];
}

export const foldersQuery = queryOptions({
  queryKey: ["conversations", "folders"],
  queryFn: async () => (await request<Page<Folder>>("GET", "/conversation-folders")).items,
});

export const forksQuery = (id: string) =>
  queryOptions({
    queryKey: ["conversations", "forks", id],
    queryFn: async () => (await request<Page<Schema<"Fork">>>("GET", `/conversations/${id}/branches`)).items,
  });

export async function refreshLists(): Promise<void> {
  await Promise.all([refreshShelves(), cache.invalidateQueries({ queryKey: ["conversation"] })]);
}

export const organise = (id: string, change: ConversationChange) => api.change(id, change).finally(refreshLists);
