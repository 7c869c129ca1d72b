/** The address bar: `/` starts a conversation, `/c/<id>` shows one, and the other screens are `/<screen>/<page>`. */

import { type ComponentProps, useEffect, useSyncExternalStore } from "react";

function subscribe(listener: () => void) {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export function navigate(path: string): void {
  if (path !== location.pathname + location.hash) history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Goes elsewhere, and leaves no entry in the history. */
export function Redirect({ to }: { to: string }) {
  useEffect(() => {
    history.replaceState(null, "", to);
    dispatchEvent(new PopStateEvent("popstate"));
  }, [to]);
  return null;
}

export function usePath(): string {
  return useSyncExternalStore(subscribe, () => location.pathname);
}

/** `#message-12` opens a conversation at a message, and `#compare-12` at the versions that follow one. */
export function useMark(kind: "message" | "compare"): number | undefined {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, found, seq] = /^#(\w+)-(\d{1,9})$/.exec(hash) ?? [];
  return found === kind ? Number(seq) : undefined;
}

export function useConversationId(): string | undefined {
  return /^\/c\/([^/]+)/.exec(usePath())?.[1];
}

export function Link({ href, ...props }: ComponentProps<"a"> & { href: string }) {
  return (
    <a
      {...props}
      href={href}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        navigate(href);
      }}
    />
  );
}
