import { expect, test } from "vitest";
import { duration, money, parseDollars, parseNumber, percent, writeDollars } from "./figures";

const USD = { currency: "usd", yuan_per_dollar: 7 } as const;

test("money keeps small amounts apart from nothing", () => {
  const amounts = [0, 1, 1_234_567, 50_000_000, 1_234_567_000_000];
  expect(amounts.map((micro) => money(micro, USD))).toEqual(["$0.00", "<$0.0001", "$0.0012", "$0.05", "$1,234.57"]);
  expect(money(125_000_000, USD, true)).toBe("$0.125");
  expect(money(1234, USD, true)).toBe("$0.0000012");
  expect(money(2e9, { ...USD, currency: "cny" })).toBe("¥14.00");
});

test("a share is not rounded to all or nothing", () => {
  expect([0, 1, 500, 999, 1000].map((part) => percent(part, 1000))).toEqual(["0%", "<1%", "50%", "99%", "100%"]);
});

test("durations", () => {
  expect([12, 1250, 119_700].map(duration)).toEqual(["12 ms", "1.3 s", "2 min 0 s"]);
});

test.each([
  ["5,000,000", 5e6],
  [" 1.1k ", 1100],
  ["5 M", 5e6],
  ["５００万", 5e6],
  ["$0。5", 0.5],
  ["0", 0],
  ["1,5", Number.NaN],
  ["0,500", Number.NaN],
  ["-1", Number.NaN],
  ["ten", Number.NaN],
  ["", Number.NaN],
])("%j is read as %d", (typed, number) => {
  expect(parseNumber(typed)).toBe(number);
});

test("typed dollars become exact micro, and are written back the same", () => {
  const typed = ["4.35", "1.005", "8.2", "0.000000001", "999999.999999999", "100", "0"];
  const micro = [4_350_000_000, 1_005_000_000, 8_200_000_000, 1, 999_999_999_999_999, 100_000_000_000, 0];
  expect(typed.map(parseDollars)).toEqual(micro);
  expect(micro.map(writeDollars)).toEqual(typed);
  expect([" $1,024.10 ", "１９。９９"].map(parseDollars)).toEqual([1_024_100_000_000, 19_990_000_000]);
  for (const wrong of ["", "-1", "1,5", "1e3", "¥5", "0.0000000001", "99999999"]) expect(parseDollars(wrong)).toBeNaN();
});
