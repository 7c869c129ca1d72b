import { useQuery } from "@tanstack/react-query";
import { CirclePause, Clock, Ellipsis, Hand, LoaderCircle } from "lucide-react";
import { createContext, memo, use } from "react";
import { conversationQuery } from "../api/queries";
import type { ConversationDetail, ConversationInfo } from "../api/types";
import { type Catalogue, useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { IconButton } from "../ui/Button";
import { show } from "./overlays";
import { Link, useConversationId } from "./router";

export const ROW =
  "flex h-9 w-full items-center gap-2.5 rounded-lg px-2.5 -outline-offset-2 hover:bg-hover aria-[current]:bg-hover aria-[current]:font-medium";
export const DRAGGED = "application/x-yuba-conversation";

const MARKS = {
  queued: <Clock className="text-muted" />,
  running: <LoaderCircle className="animate-spin text-accent" />,
  waiting: <Hand className="text-warning" />,
  interrupted: <CirclePause className="text-muted" />,
};

export const titleOf = ({ title, name }: ConversationInfo, t: Catalogue) => title || name || t.sidebar.untitled;

/** The conversation that is on the screen, once its own screen has fetched it. */
export function useOpenConversation(): ConversationDetail | undefined {
  return useQuery({ ...conversationQuery(useConversationId() ?? ""), enabled: false }).data;
}

export const OpenRoot = createContext<string | undefined>(undefined);

export const ConversationRow = memo(function ConversationRow({ conversation }: { conversation: ConversationInfo }) {
  const t = useText();
  const { id, current, status } = conversation;
  const title = titleOf(conversation, t);
  const open = use(OpenRoot) === id;
  const mark = status && status in MARKS && (status as keyof typeof MARKS);
  return (
    <li className="group relative">
      <Link
        href={`/c/${current}`}
        title={title}
        aria-current={open ? "page" : undefined}
        onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED, id)}
        className={`${ROW} group-focus-within:pr-9 group-hover:pr-9 pointer-coarse:pr-9`}
      >
        <span className="flex-1 truncate">{title}</span>
        {mark && (
          <span role="img" aria-label={t.sidebar.marks[mark]} title={t.sidebar.marks[mark]}>
            {MARKS[mark]}
          </span>
        )}
      </Link>
      <MenuButton title={title} onOpen={(anchor) => show({ name: "menu", conversation, anchor })} />
    </li>
  );
});

export function MenuButton({ title, onOpen }: { title: string; onOpen: (anchor: HTMLElement) => void }) {
  return (
    <IconButton
      icon={Ellipsis}
      label={useLibraryText().actionsFor(title)}
      aria-haspopup="menu"
      onClick={({ currentTarget }) => onOpen(currentTarget)}
      className="absolute top-0.5 right-0.5 -outline-offset-2 pointer-fine:not-group-hover:not-group-focus-within:opacity-0"
    />
  );
}
