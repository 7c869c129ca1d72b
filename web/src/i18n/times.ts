/** Moments, in this browser's time zone. */

import { useText } from ".";

export function useTimes() {
  const { locale } = useText();
  return {
    day: (at: number) => new Date(at).toLocaleDateString(locale, { dateStyle: "medium" }),
    moment: (at: number) => new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
  };
}

/** `YYYY-MM-DD`, as a date box holds it. */
export const dayOf = (at: number) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The last moment of such a day, or null for an empty box. */
export const endOf = (day: string) => (day ? new Date(`${day}T23:59:59.999`).getTime() : null);

export const hasPassed = (at: number | null) => at !== null && at <= Date.now();
