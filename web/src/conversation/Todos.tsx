/** The model's to-do list. */

import { ChevronRight, Circle, CircleCheck, CircleDot, ListTodo } from "lucide-react";
import { useState } from "react";
import type { Todo } from "../api/types";
import { useText } from "../i18n";
import { Scrollable } from "../ui/Scrollable";

const LOOKS = {
  todo: [Circle, "text-muted"],
  doing: [CircleDot, "text-accent"],
  done: [CircleCheck, "text-success"],
} as const;

export const progressOf = (todos: Todo[]) =>
  `${todos.filter(({ status }) => status === "done").length}/${todos.length}`;

export function Todos({ todos }: { todos: Todo[] }) {
  const t = useText();
  return (
    <ul className="space-y-1.5 px-3 py-2.5">
      {todos.map(({ text, status }, index) => {
        const [Icon, colour] = LOOKS[status];
        return (
          <li key={index} className={`flex gap-2 wrap-anywhere ${status === "done" ? "text-muted" : ""}`}>
            <Icon role="img" aria-label={t.todos.states[status]} className={`mt-0.5 ${colour}`} />
            {text}
          </li>
        );
      })}
    </ul>
  );
}

/** Stays above the composer, with the item in hand. */
export function TodoBar({ todos }: { todos: Todo[] }) {
  const t = useText();
  const [open, setOpen] = useState(false);
  const now = todos.find(({ status }) => status === "doing") ?? todos.find(({ status }) => status === "todo");
  return (
    <section aria-label={t.todos.title} className="column pb-2">
      <div className="divide-y rounded-xl border bg-panel">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex h-9 w-full items-center gap-2 rounded-xl px-3 text-left text-[0.8125rem]"
        >
          <ListTodo className="text-muted" />
          <span className="shrink-0 font-medium">
            {t.todos.title} {progressOf(todos)}
          </span>
          <span className="flex-1 truncate text-muted">{now?.text}</span>
          <ChevronRight className={`text-muted ${open ? "rotate-90" : ""}`} />
        </button>
        {open && (
          <Scrollable className="max-h-[25dvh]">
            <Todos todos={todos} />
          </Scrollable>
        )}
      </div>
    </section>
  );
}
