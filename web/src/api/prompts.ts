/** The routes of saved prompts. */

import { queryOptions } from "@tanstack/react-query";
import { request } from "./client";
import { cache } from "./queries";
import type { Page, Schema } from "./types";

export type Prompt = Schema<"PromptInfo">;

export const promptsQuery = queryOptions({
  queryKey: ["prompts"],
  queryFn: () => request<Page<Prompt>>("GET", "/prompts"),
});

const refresh = () => cache.invalidateQueries(promptsQuery);

export const promptsApi = {
  save: (id: string | undefined, body: Schema<"NewPrompt">) =>
    request(id ? "PUT" : "POST", id ? `/prompts/${id}` : "/prompts", { body }).then(refresh),
  remove: (id: string) => request("DELETE", `/prompts/${id}`).then(refresh),
  fill: (id: string, values: Record<string, string>) =>
    request<Schema<"FilledPrompt">>("POST", `/prompts/${id}/fill`, { body: { values } }),
};
