import { useQuery } from "@tanstack/react-query";
import { request } from "../api/client";
import type { Schema } from "../api/types";

const query = { queryKey: ["speech"], queryFn: () => request<Schema<"SpeechOffer">>("GET", "/speech") };

/** What has a model set for it. The composer asks anew on each screen, and the many replies only listen. */
export const useSpeechOffer = (asks: boolean) => useQuery({ ...query, refetchOnMount: asks }).data;
