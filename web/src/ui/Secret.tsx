import { type ReactNode, useEffect, useRef } from "react";
import { useText } from "../i18n";
import { Button } from "./Button";
import { CopyButton } from "./CopyButton";

export function Copyable({ text, label }: { text: string; label: string }) {
  return (
    <div className="flex items-center justify-between gap-2 rounded-lg border bg-panel py-0.5 pr-0.5 pl-3">
      <code className="min-w-0 py-1 text-code break-all">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}

interface Props {
  title: string;
  lead: string;
  onDone: () => void;
  children: ReactNode;
}

/** What the server shows only once. It is part of the page, since a stray click or key would close a dialog. */
export function ShownOnce({ title, lead, onDone, children }: Props) {
  const t = useText();
  const ref = useRef<HTMLElement>(null);
  useEffect(() => ref.current?.focus(), []);
  return (
    <section
      ref={ref}
      tabIndex={-1}
      aria-label={title}
      className="space-y-3 rounded-xl border border-accent bg-raised p-4 outline-none"
    >
      <div className="space-y-0.5">
        <h3 className="font-semibold wrap-anywhere">{title}</h3>
        <p className="text-muted">{lead}</p>
      </div>
      {children}
      <div className="flex justify-end">
        <Button onClick={onDone}>{t.common.done}</Button>
      </div>
    </section>
  );
}
