import { useState } from "react";
import { recall, remember } from "../ui/storage";

/** What was typed and not yet saved. Like a draft, it outlives a reload, and goes when the user signs out. */
export function useUnsaved<T>(name: string) {
  const key = `draft.settings.${name}`;
  const [value, setValue] = useState<T | undefined>(() => (recall(key) ? JSON.parse(recall(key)) : undefined));
  function set(next: T | undefined) {
    setValue(next);
    remember(key, next === undefined ? "" : JSON.stringify(next));
  }
  return [value, set] as const;
}
