import { useQuery } from "@tanstack/react-query";
import {
  Archive,
  ChartColumn,
  CircleUser,
  PanelLeft,
  Search,
  Settings,
  SquarePen,
  Users,
  Wallet,
  X,
} from "lucide-react";
import { useProfile } from "../api/profile";
import { useIsAdmin, useMe, walletQuery } from "../api/queries";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { useMoney } from "../i18n/useMoney";
import { IconButton } from "../ui/Button";
import { Logo } from "../ui/Logo";
import { Avatar } from "./Avatar";
import { ConversationList } from "./ConversationList";
import { OpenRoot, ROW, useOpenConversation } from "./ConversationRow";
import { Link, usePath } from "./router";
import { SHORTCUTS, toggleSidebar } from "./shortcuts";

/** The screens that this user has. */
export function useScreens() {
  const t = useText();
  const { role, auth_mode, scopes } = useMe();
  const [isAdmin, isShared] = [scopes.includes("admin"), auth_mode === "multi-user"];
  const pays = role === "member" && scopes.includes("chat");
  return [
    { href: "/dashboard/wallet", icon: Wallet, name: t.sidebar.wallet, shown: pays, figure: <Balance /> },
    { href: "/statistics", icon: ChartColumn, name: t.sidebar.statistics, shown: isAdmin },
    { href: "/admin", icon: Users, name: t.sidebar.admin, shown: isAdmin && isShared },
    { href: "/dashboard/account", icon: CircleUser, name: t.sidebar.account, shown: isShared || !isAdmin },
    { href: "/settings", icon: Settings, name: t.settings.title, shown: isAdmin },
  ].filter(({ shown }) => shown);
}

export function Sidebar({ onClose }: { onClose?: () => void }) {
  const t = useText();
  const w = useLibraryText();
  const path = usePath();
  const { name } = useProfile();
  const isAdmin = useIsAdmin();
  const screens = [{ href: "/library", icon: Archive, name: w.library, figure: undefined }, ...useScreens()];
  return (
    <nav aria-label={t.sidebar.title} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-13 shrink-0 items-center gap-2.5 pr-2 pl-4">
        <Logo size={24} />
        <span className="flex-1 text-base font-semibold tracking-tight">Yuba</span>
        <IconButton
          icon={onClose ? X : PanelLeft}
          label={onClose ? t.common.close : w.hide}
          onClick={onClose ?? toggleSidebar}
        />
      </div>
      <div className="space-y-px px-2 pb-1">
        <Link href="/" title={SHORTCUTS.new[0].join("+")} className={`${ROW} font-medium`}>
          <SquarePen className="text-accent" />
          {t.sidebar.new}
        </Link>
        <button type="button" aria-haspopup="dialog" onClick={SHORTCUTS.palette[2]} className={ROW}>
          <Search className="text-muted" />
          {w.search}
          <span aria-hidden className="ml-auto text-xs text-muted pointer-coarse:hidden">
            {SHORTCUTS.palette[0].join(" ")}
          </span>
        </button>
      </div>
      <OpenRoot value={useOpenConversation()?.root}>
        <ConversationList />
      </OpenRoot>
      <div className="space-y-px border-t p-2">
        {screens.map(({ href, icon: Icon, name, figure }) => (
          <Link key={href} href={href} aria-current={path.startsWith(href) ? "page" : undefined} className={ROW}>
            <Icon className="text-muted" />
            {name}
            {figure}
          </Link>
        ))}
        {name && (
          <Link href={isAdmin ? "/settings/general" : "/dashboard/account"} className={`${ROW} px-1.5!`}>
            <Avatar />
          </Link>
        )}
      </div>
    </nav>
  );
}

function Balance() {
  const money = useMoney();
  const { data } = useQuery(walletQuery);
  return <span className="ml-auto text-muted tabular-nums">{data && money(data.balance_micro)}</span>;
}
