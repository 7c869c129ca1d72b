/** Moments, in this browser's time zone. */

import { useText } from ".";

const DATE = { year: "numeric", month: "short", day: "numeric" } as const;
const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format takes far longer than using it, and every message has a time. */
function format(locale: string, time?: Intl.DateTimeFormatOptions) {
  const key = `${locale} ${Boolean(time)}`;
  const made = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...DATE, ...time });
  formats.set(key, made);
  return made;
}

export function useTimes() {
  const { locale } = useText();
  return {
    day: (at: number) => format(locale).format(at),
    moment: (at: number) => format(locale, { hour: "numeric", minute: "2-digit" }).format(at),
  };
}

/** `YYYY-MM-DD`, as a date box holds it. */
export const dayOf = (at: number) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The last moment of such a day, or null for an empty box. */
export const endOf = (day: string) => (day ? new Date(`${day}T23:59:59.999`).getTime() : null);

export const hasPassed = (at: number | null) => at !== null && at <= Date.now();
