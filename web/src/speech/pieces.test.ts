import { expect, test } from "vitest";
import { piecesOf, spoken } from "./pieces";

test("marks, code and addresses are not said", () => {
  const reply =
    "# Title\n\n- **Bold** and [a link](https://a.example/x)\n\n```js\nx()\n```\n| a | b |\n|---|---|\n| 1 | 2 |\n2 * 3 * 4";
  expect(spoken(reply)).toBe("Title\nBold and a link\na, b\n1, 2\n2 * 3 * 4");
  expect(piecesOf(spoken("```\nonly code"))).toEqual([]);
});

test("pieces end with a sentence, lose nothing, and fit the service", () => {
  const text = "第一句。比例1.5。最后一句。".repeat(400);
  const pieces = piecesOf(text);
  expect(pieces.join("")).toBe(text);
  expect(pieces.filter((each) => !each.endsWith("。") || each.length > 1200)).toEqual([]);
  expect(pieces[0]?.length).toBeLessThanOrEqual(150);
  expect(piecesOf("a".repeat(3000)).map((each) => each.length)).toEqual([1200, 1200, 600]);
});
