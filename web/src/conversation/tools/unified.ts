/** Reads unified diffs, of one file or of several, into numbered lines. */

export interface DiffLine {
  kind: "file" | "added" | "removed" | "same" | "gap" | "note";
  text: string;
  /** In the old file for a removed line, and otherwise in the new one. */
  number?: number;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/;

/** The file `known` is named elsewhere, and gets no line of its own unless there are others. */
export function parseDiff(diff: string, known?: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let at = { old: 0, new: 0, oldEnd: 0, newEnd: 0 };
  let file = known;
  for (const line of diff.replace(/\n$/, "").split("\n")) {
    const hunk = HUNK.exec(line);
    const text = line.slice(1);
    if (hunk) {
      const [, old, olds = 1, next, nexts = 1] = hunk;
      if (at.oldEnd + at.newEnd && lines.at(-1)?.kind !== "file") lines.push({ kind: "gap", text: "" });
      at = {
        old: Number(old),
        new: Number(next),
        oldEnd: Number(old) + Number(olds),
        newEnd: Number(next) + Number(nexts),
      };
    } else if (at.old >= at.oldEnd && at.new >= at.newEnd) {
      // Only here are these a header. Within a hunk, `--- x` is the removal of the line `-- x`.
      const name = /^\+\+\+ (?:b\/)?(.*)/s.exec(line)?.[1];
      if (name !== undefined && name !== file) lines.push({ kind: "file", text: name });
      else if (line && !/^(---|\+\+\+) /.test(line)) lines.push({ kind: "note", text: line });
      file = name ?? file;
    } else if (line.startsWith("+")) lines.push({ kind: "added", text, number: at.new++ });
    else if (line.startsWith("-")) lines.push({ kind: "removed", text, number: at.old++ });
    else if (line.startsWith(" ")) {
      at.old++;
      lines.push({ kind: "same", text, number: at.new++ });
    } else lines.push({ kind: "note", text: line });
  }
  return lines;
}
