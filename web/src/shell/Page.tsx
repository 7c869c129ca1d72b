import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Header } from "./Header";

interface Props {
  title: string;
  /** They stay in view above the content. */
  tabs?: ReactNode;
  /** When it changes, the view returns to the top. */
  scrollKey?: string;
  /** They go in the header. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A screen that scrolls as a whole. */
export function Page({ title, tabs, scrollKey, actions, children }: Props) {
  const view = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `scrollKey` is the signal
  useLayoutEffect(() => void view.current?.scrollTo(0, 0), [scrollKey]);
  return (
    <>
      <Header title={title}>{actions}</Header>
      {tabs}
      <div
        ref={view}
        className="relative min-h-0 flex-1 scroll-pb-24 overflow-y-auto md:[scrollbar-gutter:stable_both-edges]"
      >
        {children}
      </div>
    </>
  );
}
