// The service worker. It stores nothing, so the app and its data are always the server's present ones.
// The build puts `UNREACHABLE`, the text of unreachable.html, before this.

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; connect-src 'self'";
const FROM_A_PROXY = [502, 503, 504];

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser can, all but pages go straight to the network, and never wait for this worker to start.
  const routes = ["cors", "no-cors", "same-origin"].map((requestMode) => ({
    condition: { requestMode },
    source: "network",
  }));
  event.waitUntil(event.addRoutes?.(routes)?.catch(() => undefined));
});

addEventListener("activate", (event) => event.waitUntil(registration.navigationPreload?.enable()));

addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(page(event));
});

/** The request that the browser has begun is always the one used: a sign-in link works only once. */
async function page({ request, preloadResponse }) {
  try {
    const response = (await preloadResponse) ?? (await fetch(request));
    const isYubas = response.headers.get("Content-Type")?.includes("json");
    if (isYubas || !FROM_A_PROXY.includes(response.status)) return response;
  } catch {
    // The server cannot be reached.
  }
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY };
  return new Response(UNREACHABLE, { status: 503, headers });
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data?.url ?? "/", location.origin)));
});

/** A window that is open goes there by itself, with no reload. */
async function show(url) {
  if (url.origin !== location.origin) return;
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const apps = windows.filter((each) => each.frameType !== "nested" && !new URL(each.url).pathname.startsWith("/api/"));
  const chosen = apps.find((each) => each.url === url.href) ?? apps[0];
  if (!chosen) return clients.openWindow(url);
  chosen.postMessage({ open: url.pathname + url.search + url.hash });
  await chosen.focus().catch(() => undefined);
}
