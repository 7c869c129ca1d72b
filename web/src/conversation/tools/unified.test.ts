import { expect, test } from "vitest";
import { parseDiff } from "./unified";

test("lines are numbered across hunks, and content that looks like a header is kept", () => {
  const diff =
    "--- a/x\n+++ b/x\n@@ -3,2 +3,2 @@\n a\n--- b\n+++ c\n@@ -20 +20 @@\n-d\n+e\n\\ No newline at end of file\n";
  expect(parseDiff(diff, "x").map(({ kind, number, text }) => [kind, number, text])).toEqual([
    ["same", 3, "a"],
    ["removed", 4, "-- b"],
    ["added", 4, "++ c"],
    ["gap", undefined, ""],
    ["removed", 20, "d"],
    ["added", 20, "e"],
    ["note", undefined, "\\ No newline at end of file"],
  ]);
});

test("each of several files is named, and its header is not counted as a change", () => {
  const diff = "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n--- /dev/null\n+++ b/y z\n@@ -0,0 +1 @@\n+c";
  expect(parseDiff(diff).map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    "file x",
    "removed a",
    "added b",
    "file y z",
    "added c",
  ]);
});
