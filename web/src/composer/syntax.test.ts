import { expect, test } from "vitest";
import { isCommand, mention, wordAt } from "./syntax";

const atEnd = (text: string) => wordAt(text, text.length);

test("a path or a bare slash is no command", () => {
  expect(["/help", " /Undo all\n", "/plan a\nb", "/workspace-mode"].every(isCommand)).toBe(true);
  expect(["/etc/hosts is wrong", "/", "/2", "/a.txt", "see /help", "/帮助"].some(isCommand)).toBe(false);
});

test("an @ starts a path, also after Chinese, but not within an address", () => {
  expect(atEnd("看看@src/a")).toEqual({ kind: "path", start: 2, query: "src/a" });
  expect(atEnd("me@example")).toBeUndefined();
  expect(wordAt("@sr and more", 3)?.query).toBe("sr");
});

test("a completed folder is still being typed, and a completed file is not", () => {
  expect(atEnd(mention("my docs/"))?.query).toBe("my docs/");
  expect(atEnd(mention("node_modules/@types/"))?.query).toBe("node_modules/@types/");
  expect(atEnd(mention("my docs/a.md"))).toBeUndefined();
  expect(atEnd(mention("a.md"))).toBeUndefined();
});
