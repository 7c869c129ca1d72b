/** A choice that this browser remembers, and that its tabs share. */

import { useSyncExternalStore } from "react";
import { recall, remember } from "./storage";

/** The first option is the default. */
export function preference<T extends string>(key: string, options: readonly [T, ...T[]]) {
  const listeners = new Set<() => void>();
  const keepers = new Set<(choice: T) => void>();
  const read = () => options.find((option) => option === recall(key)) ?? options[0];
  let value = read();

  function refresh() {
    value = read();
    for (const listener of listeners) listener();
  }
  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }
  function adopt(choice: T) {
    remember(key, choice);
    refresh();
  }
  window.addEventListener("storage", refresh);

  return {
    options,
    useValue: () => useSyncExternalStore(subscribe, () => value),
    get: () => value,
    subscribe,
    /** Takes a choice that was made on another device. */
    adopt,
    set(choice: T) {
      adopt(choice);
      for (const keeper of keepers) keeper(choice);
    },
    onChosen: (keeper: (choice: T) => void) => void keepers.add(keeper),
  };
}
