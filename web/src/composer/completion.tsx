/** The menu that completes a command or an `@` path. The focus stays in the message box. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type RefObject, useId, useState } from "react";
import { flushSync } from "react-dom";
import { api } from "../api/routes";
import { useText } from "../i18n";
import { Verbatim } from "../ui/Verbatim";
import type { Place } from "./slash";
import { mention, type Suggestion, suggestCommands, type Word, wordAt } from "./syntax";

function useSuggestions(word: Word | undefined, place: Place): Suggestion[] {
  const { language } = useText();
  const commands = useQuery({
    queryKey: ["commands", language],
    queryFn: () => api.commands(language),
    enabled: Boolean(word) && word?.kind !== "path",
    staleTime: Number.POSITIVE_INFINITY,
  });
  const query = { q: word?.query ?? "", conversation_id: place.conversation_id, workspace: place.new?.workspace ?? "" };
  const paths = useQuery({
    queryKey: ["paths", query],
    queryFn: () => api.completePath(query),
    enabled: word?.kind === "path",
    // The last answer stands in while a word grows, but never for another word.
    placeholderData: word?.kind === "path" ? keepPreviousData : undefined,
    gcTime: 0,
  });
  if (word?.kind !== "path") return word ? suggestCommands(commands.data?.items ?? [], word) : [];
  const standing = (path: string) => !paths.isPlaceholderData || path.toLowerCase().includes(word.query.toLowerCase());
  return paths.data?.items.filter(standing).map((path) => ({ text: mention(path), label: path })) ?? [];
}

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

export function useCompletion(
  box: RefObject<HTMLTextAreaElement | null>,
  draft: { text: string; set: (text: string) => void },
  place: Place,
) {
  const t = useText();
  const id = useId();
  /** Where the user last typed. Missing once the menu is dismissed. */
  const [caret, setCaret] = useState<number>();
  const [moved, setMoved] = useState<number>();
  const word = caret === undefined || caret > draft.text.length ? undefined : wordAt(draft.text, caret);
  const suggestions = useSuggestions(word, place);
  // Enter after `/undo ` must run that, and not turn it into `/undo all`.
  const active = Math.min(moved ?? (word?.kind === "option" && !word.query ? -1 : 0), suggestions.length - 1);

  function typedAt(position?: number) {
    setCaret(position);
    setMoved(undefined);
  }
  function take({ text }: Suggestion) {
    const head = draft.text.slice(0, word?.start) + text;
    flushSync(() => {
      draft.set(head + draft.text.slice(caret).replace(text.endsWith(" ") ? /^ / : /^/, ""));
      typedAt(head.length);
    });
    box.current?.setSelectionRange(head.length, head.length);
  }
  /** Tells whether the key was the menu's. */
  function onKey({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (!suggestions.length || shiftKey || altKey || ctrlKey || metaKey) return false;
    const chosen = suggestions[key === "Tab" ? Math.max(active, 0) : active];
    const isTyped = chosen?.text.trim().toLowerCase() === draft.text.slice(word?.start, caret).toLowerCase();
    if (key === "Escape") typedAt();
    else if (key === "ArrowDown") setMoved((active + 1) % suggestions.length);
    else if (key === "ArrowUp") setMoved((active < 1 ? suggestions.length : active) - 1);
    else if (chosen && (key === "Tab" || (key === "Enter" && !isTyped))) take(chosen);
    else return false;
    return true;
  }

  const menu = suggestions.length > 0 && (
    <div
      id={id}
      role="listbox"
      tabIndex={-1}
      aria-label={word?.kind === "path" ? t.composer.paths : t.composer.commands}
      onMouseDown={(event) => event.preventDefault()}
      className="absolute inset-x-0 bottom-full z-10 mb-2 max-h-[min(19rem,32dvh)] scroll-py-1.5 overflow-y-auto rounded-xl border border-edge bg-raised p-1.5 shadow-float"
    >
      {suggestions.map((suggestion, index) => (
        <button
          key={suggestion.label}
          ref={index === active ? reveal : undefined}
          id={`${id}-${index}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onClick={() => take(suggestion)}
          className="flex w-full flex-wrap items-baseline justify-between gap-x-4 rounded-lg px-2.5 py-1.5 text-left hover:bg-hover aria-selected:bg-hover"
        >
          <span className="font-mono text-code wrap-anywhere">
            <Verbatim text={suggestion.label} />
            {suggestion.arguments && <span className="text-muted"> {suggestion.arguments}</span>}
          </span>
          {suggestion.summary && <span className="text-xs text-muted max-sm:w-full">{suggestion.summary}</span>}
        </button>
      ))}
    </div>
  );
  const boxProps = {
    "aria-autocomplete": "list" as const,
    "aria-controls": menu ? id : undefined,
    "aria-activedescendant": active < 0 ? undefined : `${id}-${active}`,
    onBlur: () => typedAt(),
    onSelect: () => box.current?.selectionEnd !== caret && typedAt(),
  };
  return { menu, boxProps, onKey, typedAt };
}
