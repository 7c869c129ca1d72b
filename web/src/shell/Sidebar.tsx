import { useQuery } from "@tanstack/react-query";
import { ChartColumn, CircleUser, Settings, SquarePen, Users, Wallet, X } from "lucide-react";
import { useMe, walletQuery } from "../api/queries";
import { useText } from "../i18n";
import { useMoney } from "../i18n/useMoney";
import { IconButton } from "../ui/Button";
import { Logo } from "../ui/Logo";
import { ConversationList, ROW } from "./ConversationList";
import { Link, usePath } from "./router";

export function Sidebar({ onClose }: { onClose?: () => void }) {
  const t = useText();
  const path = usePath();
  const { role, auth_mode, scopes } = useMe();
  const [isAdmin, isShared] = [scopes.includes("admin"), auth_mode === "multi-user"];
  const pays = role === "member" && scopes.includes("chat");
  const screens = [
    { href: "/dashboard/wallet", icon: Wallet, name: t.sidebar.wallet, shown: pays, figure: <Balance /> },
    { href: "/statistics", icon: ChartColumn, name: t.sidebar.statistics, shown: isAdmin },
    { href: "/admin", icon: Users, name: t.sidebar.admin, shown: isAdmin && isShared },
    { href: "/dashboard/account", icon: CircleUser, name: t.sidebar.account, shown: isShared || !isAdmin },
    { href: "/settings", icon: Settings, name: t.settings.title, shown: isAdmin },
  ].filter(({ shown }) => shown);
  return (
    <nav aria-label={t.sidebar.title} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-13 shrink-0 items-center gap-2.5 pr-2 pl-4">
        <Logo size={24} />
        <span className="flex-1 text-base font-semibold tracking-tight">Yuba</span>
        {onClose && <IconButton icon={X} label={t.common.close} onClick={onClose} />}
      </div>
      <div className="px-2 pb-1">
        <Link href="/" title="Ctrl/⌘+Shift+O" className={`${ROW} font-medium`}>
          <SquarePen className="text-accent" />
          {t.sidebar.new}
        </Link>
      </div>
      <ConversationList />
      <div className="space-y-px border-t p-2">
        {screens.map(({ href, icon: Icon, name, figure }) => (
          <Link key={href} href={href} aria-current={path.startsWith(href) ? "page" : undefined} className={ROW}>
            <Icon className="text-muted" />
            {name}
            {figure}
          </Link>
        ))}
      </div>
    </nav>
  );
}

function Balance() {
  const money = useMoney();
  const { data } = useQuery(walletQuery);
  return <span className="ml-auto text-muted tabular-nums">{data && money(data.balance_micro)}</span>;
}
