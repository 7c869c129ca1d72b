/** Everything that the palette can do besides finding a conversation. */

import {
  Archive,
  Bell,
  BellOff,
  FolderPlus,
  Keyboard,
  Languages,
  Palette,
  PanelLeft,
  Settings,
  SquarePen,
  TextQuote,
  Upload,
} from "lucide-react";
import { useIsAdmin } from "../api/queries";
import { language, useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { useOrganisingText } from "../i18n/organising";
import { useSettingsText } from "../i18n/settings";
import { useActions } from "../library/actions";
import type { Action } from "../library/Menu";
import { useOpenConversation } from "../shell/ConversationRow";
import { enableNotifications, notifications } from "../shell/notifications";
import { show } from "../shell/overlays";
import { navigate } from "../shell/router";
import { useScreens } from "../shell/Sidebar";
import { SHORTCUTS } from "../shell/shortcuts";
import { toast } from "../ui/Toasts";
import { theme } from "../ui/theme";

export interface Command extends Action {
  keys?: string[];
  /** It is listed only once something has been typed. */
  rare?: boolean;
}

export function useCommands(): Command[] {
  const t = useText();
  const w = useLibraryText();
  const o = useOrganisingText();
  const s = useSettingsText();
  const isAdmin = useIsAdmin();
  const isNotified = notifications.useValue() === "on";
  const byKey = (name: keyof typeof SHORTCUTS) => ({ keys: SHORTCUTS[name][0], run: SHORTCUTS[name][2] });
  const rare: Command[] = [
    ...useActions(useOpenConversation()),
    ...useScreens().map(({ name, icon, href }) => ({ label: name, icon, run: () => navigate(href) })),
    { label: w.library, icon: Archive, run: () => navigate("/library/archived") },
    { label: w.newFolder, icon: FolderPlus, run: () => show({ name: "nameFolder" }) },
    { label: o.keys.sidebar, icon: PanelLeft, ...byKey("sidebar") },
    isNotified
      ? { label: o.notifyOff, icon: BellOff, run: () => notifications.set("off") }
      : {
          label: o.notify,
          icon: Bell,
          run: async () => toast((await enableNotifications()) ? o.notifying : o.notifyRefused),
        },
    ...theme.options.map((name) => ({ label: o.theme(s.themes[name]), icon: Palette, run: () => theme.set(name) })),
    ...language.options.map((name) => ({
      label: o.language(t.settings.languages[name]),
      icon: Languages,
      run: () => language.set(name),
    })),
    ...Object.entries(isAdmin ? s.pages : {}).map(([page, name]) => ({
      label: `${t.settings.title} › ${name}`,
      icon: Settings,
      run: () => navigate(`/settings/${page}`),
    })),
  ];
  function insertPrompt() {
    if (!location.pathname.startsWith("/c/")) navigate("/");
    show({ name: "prompts" });
  }
  return [
    { label: t.sidebar.new, icon: SquarePen, ...byKey("new") },
    { label: o.prompts, icon: TextQuote, run: insertPrompt },
    { label: o.import, icon: Upload, run: () => show({ name: "import" }) },
    { label: o.shortcuts, icon: Keyboard, ...byKey("shortcuts") },
    ...rare.map((command) => ({ ...command, rare: true })),
  ];
}
