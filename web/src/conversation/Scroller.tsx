/** Follows the end of growing content until the user scrolls away, and holds its place when content is put above. */

import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useText } from "../i18n";
import { IconButton } from "../ui/Button";

const NEAR_END = 24;
const NEAR_START = 400;

interface Props {
  /** When it changes, the view returns to the end. */
  jump: number;
  /** The message to open at, in place of the end. */
  sought?: number;
  /** It changes when content is put above. */
  firstKey: string | undefined;
  onNearStart: () => void;
  children: ReactNode;
}

export function Scroller({ jump, sought, firstKey, onNearStart, children }: Props) {
  const t = useText();
  const view = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const last = useRef({ top: 0, height: 0, following: true });
  const [away, setAway] = useState(false);

  function settle(following: boolean) {
    const element = view.current;
    if (!element) return;
    if (following) element.scrollTop = element.scrollHeight;
    last.current = { top: element.scrollTop, height: element.scrollHeight, following };
    setAway(!following);
  }
  /** Only moving up leaves the end: growing content also puts it out of view, for a moment. */
  function shouldFollow({ scrollTop, scrollHeight, clientHeight }: HTMLElement): boolean {
    const left = scrollHeight - scrollTop - clientHeight;
    if (scrollTop < last.current.top && left > 1) return false;
    return last.current.following || left < NEAR_END;
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: `jump` is the signal
  useLayoutEffect(() => settle(true), [jump]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `settle` reads only refs
  useLayoutEffect(() => {
    const found = content.current?.querySelector(`[data-seq="${sought}"]`);
    if (!found) return;
    found.scrollIntoView({ block: found.clientHeight < innerHeight / 2 ? "center" : "start" });
    found.animate(
      { backgroundColor: ["color-mix(in srgb, var(--color-accent) 18%, transparent)", "transparent"] },
      2500,
    );
    settle(false);
  }, [sought]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `firstKey` is the signal
  useLayoutEffect(() => {
    const { top, height, following } = last.current;
    if (view.current && !following) view.current.scrollTop = top + view.current.scrollHeight - height;
    settle(following);
  }, [firstKey]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: both functions read only refs
  useEffect(() => {
    const element = view.current;
    if (!element || !content.current) return;
    const observer = new ResizeObserver(() => settle(shouldFollow(element)));
    observer.observe(element);
    observer.observe(content.current);
    // What the user unfolds must stay where it is, and not be carried off the top.
    const hold = ({ target }: Event) => {
      if ((target as Element).closest("[aria-expanded=false]")) last.current.following = false;
    };
    element.addEventListener("click", hold);
    return () => {
      observer.disconnect();
      element.removeEventListener("click", hold);
    };
  }, []);

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={view}
        onScroll={({ currentTarget: element }) => {
          settle(shouldFollow(element));
          if (element.scrollTop < NEAR_START) onNearStart();
        }}
        className="relative h-full overflow-x-hidden overflow-y-auto -outline-offset-2 md:[scrollbar-gutter:stable_both-edges]"
      >
        <div ref={content}>{children}</div>
      </div>
      {away && (
        <IconButton
          variant="secondary"
          icon={ArrowDown}
          label={t.conversation.latest}
          onClick={() => settle(true)}
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! shadow-soft"
        />
      )}
    </div>
  );
}
