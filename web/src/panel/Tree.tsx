/** The files of every root. A folder is listed when it is unfolded, and what the conversation changed is marked. */

import { useQuery } from "@tanstack/react-query";
import { AtSign, ChevronRight, File, Folder, FolderOpen } from "lucide-react";
import { createContext, type KeyboardEvent, use, useEffect, useMemo, useRef, useState } from "react";
import type { ChangedFile, ConversationDetail, FolderEntry } from "../api/types";
import { changesQuery, folderQuery } from "../api/work";
import { StatusMark } from "../changes/parts";
import { useDesk } from "../conversation/desk";
import { ON_HOVER } from "../conversation/Pin";
import { useText } from "../i18n";
import { useWorkText } from "../i18n/work";
import { IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { Verbatim } from "../ui/Verbatim";

type Marks = Map<string, ChangedFile["status"] | "within">;

const TreeContext = createContext({ marks: new Map() as Marks, onMention(_path: string) {} });

/** Each changed file, and every folder above one. */
function marksOf(files: ChangedFile[]): Marks {
  const marks: Marks = new Map();
  for (const { path, status } of files.filter(({ undone }) => !undone)) {
    for (const { index } of path.matchAll(/\//g)) marks.set(path.slice(0, index), "within");
    marks.set(path, status);
  }
  return marks;
}

function move(event: KeyboardEvent<HTMLElement>) {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("[role=treeitem]")];
  const item = event.target as HTMLElement;
  const at = items.indexOf(item);
  if (at < 0) return;
  const parent = items.findLastIndex((each, index) => index < at && Number(each.ariaLevel) < Number(item.ariaLevel));
  const to = {
    ArrowDown: at + 1,
    ArrowRight: item.ariaExpanded ? at + 1 : at,
    ArrowUp: at - 1,
    ArrowLeft: parent,
    Home: 0,
    End: items.length - 1,
  }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  if (event.key === { true: "ArrowLeft", false: "ArrowRight" }[`${item.ariaExpanded}`]) item.click();
  else items[to]?.focus();
}

interface Props {
  detail: ConversationDetail;
  /** The file in the viewer, behind which the tree keeps its place. */
  viewed?: string;
  onMention: (path: string) => void;
}

export function Tree({ detail: { id, workspace, roots, scratch }, viewed, onMention }: Props) {
  const w = useWorkText();
  const files = useQuery(changesQuery(id, scratch ? "scratch" : "conversation", {})).data?.files;
  const marks = useMemo(() => marksOf(files ?? []), [files]);
  const left = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!viewed) left.current?.focus();
  }, [viewed]);
  const name = workspace.split(/[\\/]/).findLast(Boolean) ?? workspace;
  const tops = [
    { name: scratch ? w.copyOf(name) : name, path: "" },
    ...Object.keys(roots).map((root) => ({ name: `${root}:`, path: `${root}:` })),
  ];
  return (
    <TreeContext value={{ marks, onMention }}>
      <div
        role="tree"
        aria-label={w.tabs.files}
        onKeyDown={move}
        onFocus={({ target }) => {
          left.current = target;
        }}
        className={`flex-1 overflow-y-auto p-2 ${viewed ? "invisible" : ""}`}
      >
        {tops.map((top) => (
          <Node key={top.path} entry={{ ...top, is_folder: true }} level={1} />
        ))}
      </div>
    </TreeContext>
  );
}

const indent = (level: number) => ({ paddingLeft: `${Math.min(level, 12) * 0.875 - 0.5}rem` });

function Node({ entry: { name, path, is_folder }, level }: { entry: FolderEntry; level: number }) {
  const w = useWorkText();
  const desk = useDesk();
  const { marks, onMention } = use(TreeContext);
  const [open, setOpen] = useState(level === 1);
  const mark = marks.get(path);
  const Icon = is_folder ? (open ? FolderOpen : Folder) : File;
  const mention = () => onMention(is_folder ? `${path || "."}/` : path);
  return (
    <>
      <div className="group flex items-center rounded-lg hover:bg-hover">
        <button
          type="button"
          role="treeitem"
          aria-level={level}
          aria-expanded={is_folder ? open : undefined}
          aria-keyshortcuts="@"
          tabIndex={path ? -1 : 0}
          onClick={() => (is_folder ? setOpen(!open) : desk.open({ tab: "files", path }))}
          onKeyDown={(event) => {
            if (event.key !== "@") return;
            event.preventDefault();
            mention();
          }}
          style={indent(level)}
          className={`flex h-8 min-w-0 flex-1 items-center gap-1.5 rounded-lg pr-1 -outline-offset-2 ${level === 1 ? "font-medium" : ""}`}
        >
          <ChevronRight className={`size-3.5! text-muted ${is_folder ? "" : "invisible"} ${open ? "rotate-90" : ""}`} />
          <Icon className="text-muted" />
          <span className="mr-1 truncate">
            <Verbatim text={name} />
          </span>
          {mark === "within" ? (
            <span role="img" aria-label={w.statuses.changed} className="size-1.5 shrink-0 rounded-full bg-warning" />
          ) : (
            mark && <StatusMark status={mark} />
          )}
        </button>
        {/* For the pointer. A tree holds only its items, which take the key @. */}
        <IconButton
          aria-hidden
          icon={AtSign}
          label={w.mentionPath(name)}
          tabIndex={-1}
          onClick={mention}
          className={ON_HOVER}
        />
      </div>
      {is_folder && open && <Children path={path} level={level + 1} />}
    </>
  );
}

function Children({ path, level }: { path: string; level: number }) {
  const t = useText();
  const w = useWorkText();
  const { data, error, refetch } = useQuery(folderQuery(useDesk().id, path));
  if (error) return <Problem error={error} onRetry={refetch} />;
  const unlisted = data ? data.total - data.items.length : 0;
  const remark = data ? (unlisted ? w.more(unlisted) : !data.total && w.emptyFolder) : t.common.loading;
  return (
    <>
      {data?.items.map((entry) => (
        <Node key={entry.path} entry={entry} level={level} />
      ))}
      {remark && (
        <p style={indent(level)} className="ml-5 animate-appear text-xs/8 text-muted">
          {remark}
        </p>
      )}
    </>
  );
}
