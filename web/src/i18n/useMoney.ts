import { useMe } from "../api/queries";
import { useText } from ".";
import { type Currency, money } from "./figures";

export const useCurrency: () => Currency = useMe;

/** Writes micro in the user's currency. */
export function useMoney(exact = false): (micro: number | null) => string {
  const t = useText();
  const currency = useCurrency();
  return (micro) => (micro === null ? t.tokens.priceUnknown : money(micro, currency, exact));
}
