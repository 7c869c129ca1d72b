/** How each tool's calls are shown. A tool that is not listed gets the generic look. */

import {
  Activity,
  Blocks,
  Braces,
  Copy,
  FileDiff,
  FileDown,
  FilePen,
  FilePlus,
  FileSearch,
  Files,
  FileText,
  FolderInput,
  FolderOpen,
  ImageDown,
  ImagePlus,
  ListTodo,
  ListTree,
  type LucideIcon,
  MessageCircleQuestionMark,
  MessagesSquare,
  Regex,
  ScrollText,
  Search,
  SearchCode,
  SquareTerminal,
  TextCursorInput,
  Trash2,
  Wrench,
} from "lucide-react";
import type { Catalogue } from "../../i18n";

type Known = keyof Catalogue["tools"]["names"];

/** The icon, and the arguments that say what the call is about, with what stands between them. */
const LOOKS: Record<Known, [LucideIcon, ...string[]]> = {
  read_file: [FileText, "path"],
  list_dir: [FolderOpen, "path"],
  find_files: [FileSearch, "pattern"],
  grep: [Search, "pattern"],
  write_file: [FilePlus, "path"],
  edit_file: [FilePen, "path"],
  run_command: [SquareTerminal, "command"],
  check_job: [Activity, "id"],
  read_output: [ScrollText, "id"],
  ask_user: [MessageCircleQuestionMark, "question"],
  update_todos: [ListTodo],
  load_tools: [Blocks, "group"],
  read_files: [Files, "paths"],
  edit_files: [FilePen, "files"],
  insert_text: [TextCursorInput, "path"],
  replace_regex: [Regex, "pattern", " · ", "path"],
  move_path: [FolderInput, "source", " → ", "destination"],
  copy_path: [Copy, "source", " → ", "destination"],
  remove_path: [Trash2, "path"],
  diff_files: [FileDiff, "old", " ↔ ", "new"],
  save_result: [FileDown, "path"],
  save_attachment: [FileDown, "name", " → ", "path"],
  get_value: [Braces, "path", " · ", "key"],
  set_value: [Braces, "path", " · ", "key"],
  remove_value: [Braces, "path", " · ", "key"],
  outline: [ListTree, "path"],
  list_conversations: [MessagesSquare],
  search_conversations: [Search, "query"],
  read_conversation: [MessagesSquare, "id"],
  generate_image: [ImagePlus, "prompt"],
  save_image: [ImageDown, "image", " → ", "path"],
  find_symbol: [SearchCode, "query"],
};

export function lookOf(tool: string, t: Catalogue): { icon: LucideIcon; label: string } {
  if (!Object.hasOwn(LOOKS, tool)) return { icon: Wrench, label: tool };
  return { icon: LOOKS[tool as Known][0], label: t.tools.names[tool as Known] };
}

/** What a call is about, in a line. */
export function summaryOf(tool: string, args: Map<string, string>): string {
  if (!Object.hasOwn(LOOKS, tool)) return [...args.values()].join(" ");
  const [, ...pieces] = LOOKS[tool as Known];
  const textOf = (name: string) => (name === "paths" || name === "files" ? pathsIn : String)(args.get(name) ?? "");
  return pieces.map((piece, index) => (index % 2 ? piece : textOf(piece))).join("");
}

function pathsIn(list: string): string {
  try {
    return JSON.parse(list)
      .map((each: string | { path: string }) => (typeof each === "string" ? each : each.path))
      .join(", ");
  } catch {
    return list;
  }
}

/** A call's arguments, and apart from them the model's own word on what it is for. */
export function withPurpose(raw: string): [args: Map<string, string>, purpose?: string] {
  const args = argumentsOf(raw);
  const purpose = args.get("purpose");
  args.delete("purpose");
  return [args, purpose];
}

/** Each argument as text. Models do not always write a JSON object, and then it is all one nameless argument. */
function argumentsOf(raw: string): Map<string, string> {
  try {
    const parsed: unknown = JSON.parse(raw);
    if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) {
      const text = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
      return new Map(Object.entries(parsed).map(([name, value]) => [name, text(value)]));
    }
  } catch {
    // Shown as it was written, below.
  }
  return new Map(raw.trim() ? [["", raw]] : []);
}
