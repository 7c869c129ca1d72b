/** What an admin types, within the server's limits. Each is undefined if it is outside them. */

import { parseDollars, parseNumber } from "../i18n/figures";

const within = (value: number, most: number) =>
  Number.isInteger(value) && value >= 1 && value <= most ? value : undefined;

export const amountOf = (typed: string) => within(parseDollars(typed), 1e15);
export const countOf = (typed: string, most: number) => within(parseNumber(typed), most);
