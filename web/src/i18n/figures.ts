/** Numbers as people read them. Money comes in micro, a billion to the dollar, and null is a price that is not known. */

import { shownText } from ".";

export const MICRO_PER_DOLLAR = 1e9;

export interface Currency {
  currency: "usd" | "cny";
  yuan_per_dollar: number;
}

const LEAST_SHOWN = 0.0001;
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const CENTS = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const SMALL = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 });
const TINY = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

export const whole = (count: number) => WHOLE.format(count);

/** Tokens are counted in K and M in every language. */
export const short = (count: number) => SHORT.format(count);

/** Only all is 100%, and only nothing is 0%. */
export function percent(part: number, total: number): string {
  if (!part || !total) return "0%";
  const rounded = Math.round((100 * part) / total);
  return rounded < 1 ? "<1%" : `${part < total ? Math.min(rounded, 99) : rounded}%`;
}

export function duration(ms: number): string {
  const { units } = shownText();
  if (ms < 1000) return Math.round(ms) + units.ms;
  const seconds = Math.round(ms / 1000);
  return seconds < 60
    ? (ms / 1000).toFixed(1) + units.s
    : `${Math.floor(seconds / 60)}${units.min}${seconds % 60}${units.s}`;
}

export function bytes(size: number): string {
  return size < 1000 ? `${size} B` : size < 999_500 ? `${Math.round(size / 1000)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

/** Small amounts get four decimals, and so does an `exact` one, such as a rate. */
export function money(micro: number, { currency, yuan_per_dollar }: Currency, exact = false): string {
  const [sign, rate] = currency === "cny" ? [shownText().units.yuan, yuan_per_dollar] : ["$", 1];
  const amount = (micro / MICRO_PER_DOLLAR) * rate;
  if (amount > 0 && amount < LEAST_SHOWN) return exact ? sign + TINY.format(amount) : `<${sign}${LEAST_SHOWN}`;
  return sign + (exact || amount < 0.1 ? SMALL : CENTS).format(amount);
}

/**
 * A number as people type it: with separators, in full width, or as 500k or 5M. NaN if it is none.
 * `shift` moves the decimal point in the text, where multiplying would round.
 */
export function parseNumber(typed: string, shift = 0): number {
  const text = typed.normalize("NFKC").replace(/。/g, ".").replace(/[\s_]/g, "").toLowerCase();
  // A comma that does not part thousands may be a decimal one, and is not guessed at.
  const [, digits, unit = ""] = /^\$?((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)([km万亿億]?)$/.exec(text) ?? [];
  return Number(`${digits?.replaceAll(",", "")}e${({ k: 3, m: 6, 万: 4, 亿: 8, 億: 8 }[unit] ?? 0) + shift}`);
}

/** Typed dollars, as exact micro. NaN if they are no number, or finer than a micro. */
export function parseDollars(typed: string): number {
  const micro = parseNumber(typed, 9);
  return Number.isSafeInteger(micro) ? micro : Number.NaN;
}

/** Micro as dollars to be edited, with every digit. */
export function writeDollars(micro: number): string {
  const fraction = micro % MICRO_PER_DOLLAR;
  return `${(micro - fraction) / MICRO_PER_DOLLAR}.${`${fraction}`.padStart(9, "0")}`.replace(/\.?0*$/, "");
}

/** In dollars, whatever the currency that is shown: for an amount that was typed in them. */
export const dollars = (micro: number) => money(micro, { currency: "usd", yuan_per_dollar: 1 }, true);

export const inputOf = (usage: { fresh: number; cache_read: number; cache_write: number }) =>
  usage.fresh + usage.cache_read + usage.cache_write;
