/** The address bar: `/` starts a conversation, `/c/<id>` shows one, and the other screens are `/<screen>/<page>`. */

import { type ComponentProps, useEffect, useSyncExternalStore } from "react";

function subscribe(listener: () => void) {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export function navigate(path: string): void {
  if (path !== location.pathname) history.pushState(null, "", path);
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
