import { type ReactNode, useEffect, useRef } from "react";
import { Page } from "./Page";
import { Link } from "./router";

interface Props<Name extends string> {
  title: string;
  /** The address that the tabs' names are added to. */
  base: string;
  tabs: readonly Name[];
  names: Record<Name, string>;
  current?: Name;
  actions?: ReactNode;
  children: ReactNode;
}

export function TabbedPage<Name extends string>({ title, base, tabs, names, current, actions, children }: Props<Name>) {
  const strip = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `current` is the signal
  useEffect(() => {
    const tab = strip.current?.querySelector("[aria-current]");
    const observer = new ResizeObserver(() => tab?.scrollIntoView({ inline: "center", block: "nearest" }));
    if (strip.current) observer.observe(strip.current);
    return () => observer.disconnect();
  }, [current]);
  const links = (
    <nav aria-label={title} className="shrink-0 border-b">
      <div
        ref={strip}
        className={`flex overflow-x-auto max-md:px-2 ${tabs.length > 9 ? "justify-center-safe px-6" : "column"}`}
      >
        {tabs.map((name) => (
          <Link
            key={name}
            href={`${base}/${name}`}
            aria-current={name === current ? "page" : undefined}
            className="flex h-11 shrink-0 items-center border-b-2 border-transparent px-2 text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink md:mr-3 md:px-1 md:last:mr-0"
          >
            {names[name]}
          </Link>
        ))}
      </div>
    </nav>
  );
  return (
    <Page title={title} tabs={links} actions={actions} scrollKey={`${location.pathname} ${current}`}>
      <div className="column flex min-h-full flex-col gap-8 py-6">{children}</div>
    </Page>
  );
}
