import type { ReactNode } from "react";
import { language, useText } from "../i18n";
import { Logo } from "./Logo";
import { Segmented } from "./Segmented";

interface Props {
  title: string;
  lead?: string;
  wide?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of the screens that come before the app itself. */
export function Welcome({ title, lead, wide, footer, children }: Props) {
  const t = useText();
  return (
    <div className="flex min-h-dvh flex-col items-center gap-8 bg-panel px-4 py-8">
      <main className={`my-auto w-full ${wide ? "max-w-xl" : "max-w-md"}`}>
        <div className="mb-6 flex flex-col items-center gap-2 text-center">
          <Logo size={44} />
          <h1 className="mt-2 text-2xl font-semibold tracking-tight">{title}</h1>
          {lead && <p className="text-balance break-keep wrap-anywhere text-muted">{lead}</p>}
        </div>
        <div className="space-y-5 rounded-2xl border bg-page p-5 shadow-soft sm:p-6">{children}</div>
      </main>
      <footer className="flex flex-wrap items-center justify-center gap-4">
        <Segmented
          label={t.settings.language}
          options={language.options}
          names={t.settings.languages}
          value={language.useValue()}
          onChange={language.set}
        />
        {footer}
      </footer>
    </div>
  );
}
