/** The isolated frame (`public/frame.html`), in which previews run and diagrams are drawn. */

const POLICY = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'">`;

/** It runs before the page's own scripts, and makes up for what the sandbox refuses. */
function prelude() {
  // No content security policy covers WebRTC, and only some browsers heed the header that does.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "XSLTProcessor"]) {
    Reflect.deleteProperty(window, name);
  }
  // A page within the page would have it again. So no markup may spell `srcdoc`, in one piece or in several.
  Reflect.get(window, "trustedTypes")?.createPolicy("default", {
    createHTML: (html: string, _: string, sink: string) =>
      sink.endsWith("srcdoc")
        ? ""
        : html.replace(/srcdoc|<!entity/gi, "$&_") +
          (/write/.test(sink) && /s(r(c(do?)?)?)?$/i.test(html) ? "\u200b" : ""),
    createScript: (code: string, _: string, sink: string) => (sink === "Location href" ? `${code}\n;void 0` : code),
    createScriptURL: (url: string) => url,
  });
  // Merely naming the real storage throws, which would end most games and to-do lists at their first line.
  for (const name of ["localStorage", "sessionStorage"]) {
    const kept = new Map<string, string>();
    const value = {
      getItem: (key: string) => kept.get(key) ?? null,
      setItem: (key: string, item: unknown) => void kept.set(key, String(item)),
      removeItem: (key: string) => void kept.delete(key),
      clear: () => kept.clear(),
    };
    Object.defineProperty(window, name, { value });
  }
  // A refused navigation would leave the browser's error page, and even `#top` is one in a page with no address.
  addEventListener("click", (event) => {
    const href = (event.target as Element).closest?.("a[href]")?.getAttribute("href");
    if (typeof href !== "string" || /^javascript:/i.test(href) || event.defaultPrevented) return;
    event.preventDefault();
    if (href.startsWith("#")) document.getElementById(href.slice(1))?.scrollIntoView();
  });
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("securitypolicyviolation", () => top?.postMessage("blocked", "*"));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") setTimeout(() => event.defaultPrevented || top?.postMessage("escape", "*"));
  });
}

interface Page {
  title: string;
  html: string;
  focus?: boolean;
  /** Anything may come from there, so it is only ever compared or shown as text or as an image. */
  onMessage: (data: unknown, reply: (data: unknown) => void) => void;
}

/** Puts a frame in `place`, and returns what removes it. */
export function openFrame(place: Element, { title, html, focus, onMessage }: Page): () => void {
  const frame = Object.assign(document.createElement("iframe"), { title, src: "/frame.html", className: "size-full" });
  const page = `<!doctype html>${POLICY}<script>(${prelude})()</script>${html.replace(/srcdoc/gi, "$&_")}`;
  frame.setAttribute("sandbox", "allow-scripts allow-forms");
  frame.addEventListener("load", () => frame.contentWindow?.postMessage({ title, page, focus }, "*"), { once: true });
  function listen({ source, data }: MessageEvent) {
    const sender = source as Window | null;
    if (sender && sender.parent === frame.contentWindow) onMessage(data, (answer) => sender.postMessage(answer, "*"));
  }
  addEventListener("message", listen);
  place.append(frame);
  return () => {
    removeEventListener("message", listen);
    frame.remove();
  };
}
