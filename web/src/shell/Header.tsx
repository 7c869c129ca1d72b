import { PanelLeft, SquarePen } from "lucide-react";
import { type ReactNode, use, useEffect } from "react";
import { useIsAdmin, useStatus } from "../api/queries";
import { useText } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { ServerWords } from "../ui/ServerWords";
import { OpenDrawer } from "./panels";
import { navigate, usePath } from "./router";
import { sidebar } from "./shortcuts";

/** The top of a screen. It names the browser's tab too, and reports settings that cannot be used. */
export function Header({ title, children }: { title?: string; children?: ReactNode }) {
  const t = useText();
  const openDrawer = use(OpenDrawer);
  const { problem, providers } = useStatus();
  const page = providers.length ? "models" : "providers";
  const inSettings = usePath().startsWith("/settings");
  const isAdmin = useIsAdmin();
  const withoutList = sidebar.useValue() === "hidden" ? "" : "md:hidden";
  const fix = isAdmin && !inSettings && (
    <Button small onClick={() => navigate(`/settings/${page}`)}>
      {t.settings.open[page]}
    </Button>
  );
  useEffect(() => {
    document.title = title ? `${title} · Yuba` : "Yuba";
    return () => {
      document.title = "Yuba";
    };
  }, [title]);
  return (
    <>
      <header className={`flex h-13 shrink-0 items-center gap-2 px-3 md:px-5 ${title ? "border-b" : ""}`}>
        <IconButton icon={PanelLeft} label={t.sidebar.open} onClick={openDrawer} className={withoutList} />
        <div className="min-w-0 flex-1">{title && <h1 className="truncate font-medium">{title}</h1>}</div>
        {children}
        <IconButton icon={SquarePen} label={t.sidebar.new} onClick={() => navigate("/")} className={withoutList} />
      </header>
      {problem && (
        <div className="column py-2">
          {problem.kind === "no_provider" ? (
            <Notice tone="warning" title={t.errors.no_provider[0]} actions={fix}>
              <p>{isAdmin ? t.errors.no_provider[1] : t.askAdmin}</p>
              {isAdmin && providers.length > 0 && <ServerWords>{problem.message}</ServerWords>}
            </Notice>
          ) : (
            <Problem error={problem} />
          )}
        </div>
      )}
    </>
  );
}
