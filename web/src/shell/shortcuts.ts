/** The keys that work on every screen. They are told by their place, so they hold in any layout or input method. */

import { focusComposer } from "../composer/Composer";
import { preference } from "../ui/preference";
import { show } from "./overlays";
import { navigate } from "./router";

export const MOD = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
export const sidebar = preference("sidebar", ["shown", "hidden"]);

export const toggleSidebar = () => sidebar.set(sidebar.get() === "hidden" ? "shown" : "hidden");

function step(by: number) {
  const rows = [...document.querySelectorAll<HTMLElement>("nav a[href^='/c/']")];
  rows[rows.findIndex((row) => row.ariaCurrent) + by]?.click();
}

export const SHORTCUTS = {
  palette: [[MOD, "K"], "KeyK", () => show({ name: "palette" })],
  new: [[MOD, "Shift", "O"], "KeyO", () => navigate("/")],
  sidebar: [[MOD, "Shift", "S"], "KeyS", toggleSidebar],
  up: [[MOD, "Alt", "↑"], "ArrowUp", () => step(-1)],
  down: [[MOD, "Alt", "↓"], "ArrowDown", () => step(1)],
  composer: [["Shift", "Esc"], "Escape", focusComposer],
  shortcuts: [[MOD, "/"], "Slash", () => show({ name: "shortcuts" })],
} satisfies Record<string, [keys: string[], code: string, run: () => void]>;

export function onShortcut(event: KeyboardEvent): void {
  const held = { [MOD]: MOD === "⌘" ? event.metaKey : event.ctrlKey, Shift: event.shiftKey, Alt: event.altKey };
  for (const [keys, code, run] of Object.values(SHORTCUTS)) {
    if (code !== event.code || Object.entries(held).some(([key, is]) => is !== keys.includes(key))) continue;
    event.preventDefault();
    run();
  }
}
