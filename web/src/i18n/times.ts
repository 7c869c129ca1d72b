/** Moments, in this browser's time zone. */

import { useText } from ".";

export function useTimes() {
  const { locale } = useText();
  const date = { year: "numeric", month: "short", day: "numeric" } as const;
  return {
    day: (at: number) => new Date(at).toLocaleDateString(locale, date),
    moment: (at: number) => new Date(at).toLocaleString(locale, { ...date, hour: "numeric", minute: "2-digit" }),
  };
}

/** `YYYY-MM-DD`, as a date box holds it. */
export const dayOf = (at: number) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The last moment of such a day, or null for an empty box. */
export const endOf = (day: string) => (day ? new Date(`${day}T23:59:59.999`).getTime() : null);

export const hasPassed = (at: number | null) => at !== null && at <= Date.now();
