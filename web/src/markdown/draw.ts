/** Has Mermaid draw in the isolated frame, which browsers run apart from the app, so typing goes on meanwhile. */

import type { Mermaid, MermaidConfig } from "mermaid";
import library from "mermaid/dist/mermaid.min.js?url";
import { openFrame } from "./frame";

export type Drawn = { svg: string; width: number } | { error: string } | { unavailable: true };

interface Order {
  source: string;
  config: MermaidConfig;
  library?: Blob;
}

const PATIENCE_MS = 20_000;
const IDLE_MS = 30_000;
const REMEMBERED = 100;

/** This runs in the frame, so it can use nothing else from this file. */
function artist() {
  addEventListener("message", async ({ data }: MessageEvent<Order>) => {
    try {
      if (data.library) {
        const src = URL.createObjectURL(data.library);
        await new Promise((onload, onerror) =>
          document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
        );
      }
      const { mermaid } = window as unknown as { mermaid: Mermaid };
      mermaid.initialize(data.config);
      const holder = document.createElement("template");
      holder.innerHTML = (await mermaid.render("diagram", data.source)).svg;
      const svg = holder.content.querySelector("svg") as SVGSVGElement;
      const { width, height } = svg.viewBox.baseVal;
      if (width && height)
        for (const [name, size] of Object.entries({ width, height })) svg.setAttribute(name, `${size}`);
      svg.style.maxWidth = "";
      top?.postMessage({ svg: new XMLSerializer().serializeToString(svg), width }, "*");
    } catch (error) {
      top?.postMessage({ error: String((error as Error).message ?? error) }, "*");
    }
  });
  top?.postMessage("ready", "*");
}

interface Studio {
  ask: (order: Order) => Promise<Drawn>;
  close: () => void;
}

let studio: Studio | undefined;
let queue: Promise<unknown> = Promise.resolve();
let idle: ReturnType<typeof setTimeout> | undefined;
const drawn = new Map<string, Drawn>();

function closeStudio() {
  studio?.close();
  studio = undefined;
}

async function openStudio(): Promise<Studio> {
  const response = await fetch(library);
  if (!response.ok) throw new Error(response.statusText);
  let code: Blob | undefined = await response.blob();
  // Text is measured there, so it needs a real size.
  const place = Object.assign(document.createElement("div"), { inert: true });
  place.className = "invisible fixed top-0 left-0 h-[600px] w-[760px]";
  document.body.append(place);
  return new Promise((ready, fail) => {
    let answer: ((result: Drawn) => void) | undefined;
    const late = setTimeout(() => fail(close()), PATIENCE_MS);
    const remove = openFrame(place, {
      title: "Mermaid",
      html: `<body><script>(${artist})()</script>`,
      onMessage(data, send) {
        if (typeof data === "object" && data) answer?.(data as Drawn);
        if (data !== "ready") return;
        clearTimeout(late);
        const ask = (order: Order) =>
          new Promise<Drawn>((resolve) => {
            answer = resolve;
            send({ ...order, library: code });
            code = undefined;
          });
        ready({ ask, close });
      },
    });
    function close() {
      remove();
      place.remove();
    }
  });
}

async function drawNow(order: Order): Promise<Drawn> {
  clearTimeout(idle);
  studio ??= await openStudio().catch(() => undefined);
  if (!studio) return { unavailable: true };
  let timer: typeof idle;
  const late = new Promise<Drawn>((resolve) => {
    timer = setTimeout(() => {
      closeStudio();
      resolve({ error: "" });
    }, PATIENCE_MS);
  });
  const result = await Promise.race([studio.ask(order), late]);
  clearTimeout(timer);
  idle = setTimeout(closeStudio, IDLE_MS);
  return result;
}

/** One at a time. One that is no longer `wanted` when its turn comes is skipped. */
export async function draw(source: string, config: MermaidConfig, wanted: () => boolean): Promise<Drawn | undefined> {
  const key = JSON.stringify([source, config]);
  if (drawn.has(key)) return drawn.get(key);
  const turn = queue.then(() => (wanted() ? drawNow({ source, config }) : undefined));
  queue = turn;
  const result = await turn;
  if (result && "svg" in result) drawn.set(key, result);
  if (drawn.size > REMEMBERED) drawn.delete(drawn.keys().next().value as string);
  return result;
}
