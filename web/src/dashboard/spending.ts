/** Adds up a wallet's recent charges by day. */

import { queryOptions } from "@tanstack/react-query";
import { request } from "../api/client";
import type { Day, Movement, Page } from "../api/types";
import { dayOf } from "../i18n/times";

const DAYS = 30;
const MOST_PAGES = 10;

async function spending(): Promise<{ days: Day[]; isWhole: boolean }> {
  const now = new Date();
  const starts = Array.from({ length: DAYS }, (_, index) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + index + 1 - DAYS).getTime(),
  );
  const days = new Map(starts.map(dayOf).map((day) => [day, { day, calls: 0, tokens: 0, micro: 0 }]));
  let cursor: string | null = null;
  for (let page = 0; page < MOST_PAGES; page++) {
    const { items, next }: Page<Movement> = await request("GET", "/billing/history", {
      query: { cursor, limit: "1000" },
    });
    for (const { kind, at, amount_micro, input_tokens, output_tokens } of items) {
      const day = kind === "charge" && days.get(dayOf(at));
      if (!day) continue;
      day.calls += 1;
      day.tokens += input_tokens + output_tokens;
      day.micro -= amount_micro;
    }
    cursor = items.some(({ at }) => at < (starts[0] as number)) ? null : next;
    if (!cursor) break;
  }
  return { days: [...days.values()], isWhole: !cursor };
}

export const spendingQuery = queryOptions({
  queryKey: ["account", "spending"],
  queryFn: spending,
  refetchOnWindowFocus: false,
});
