/** Values kept in this browser. Storage may be full or barred, and then they last until the page is closed. */

const PREFIX = "yuba.";
const unsaved = new Map<string, string>();

export function recall(key: string): string {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

/** An empty value removes the entry. */
export function remember(key: string, value: string): void {
  try {
    if (value) localStorage.setItem(PREFIX + key, value);
    else localStorage.removeItem(PREFIX + key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Removes every entry whose key starts this way. */
export function forgetAll(start: string): void {
  for (const key of unsaved.keys()) if (key.startsWith(start)) unsaved.delete(key);
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX + start)) localStorage.removeItem(key);
  } catch {
    // Storage that is barred holds nothing.
  }
}

/** Calls back when another tab replaces or removes an entry. */
export function onReplaced(key: string, listener: () => void): void {
  addEventListener("storage", (event) => event.key === PREFIX + key && event.oldValue && listener());
}
