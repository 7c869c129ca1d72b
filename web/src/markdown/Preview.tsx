/** A block of HTML or SVG, which opens as a live page in the isolated frame. Nothing runs until the user asks. */

import { Play, RotateCw, ShieldCheck, WifiOff } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { usePreviewText } from "../i18n/previews";
import { Button, IconButton } from "../ui/Button";
import { openFrame } from "./frame";
import { Sheet } from "./Sheet";

const CENTRED =
  "<style>body{display:grid;place-items:center;min-height:100vh;margin:0}body>svg{max-width:96vw;max-height:96vh}</style>";

export default function Preview({ code, kind }: { code: string; kind: "html" | "svg" }) {
  const p = usePreviewText();
  const [run, setRun] = useState(0);
  const tools = (
    <>
      <span className="mr-1 flex min-w-0 items-center gap-1.5 text-xs text-muted">
        <ShieldCheck />
        <span className="truncate">{p.isolated}</span>
      </span>
      <IconButton icon={RotateCw} label={p.restart} onClick={() => setRun(run + 1)} />
    </>
  );
  return (
    <>
      <Button small variant="quiet" icon={Play} onClick={() => setRun(1)}>
        {p.preview}
      </Button>
      {run > 0 && (
        <Sheet title={p.preview} file={[`preview.${kind}`, code]} tools={tools} onClose={() => setRun(0)}>
          <Running key={run} html={kind === "svg" ? CENTRED + code : code} onClose={() => setRun(0)} />
        </Sheet>
      )}
    </>
  );
}

function Running({ html, onClose }: { html: string; onClose: () => void }) {
  const { preview: title, needsNetwork } = usePreviewText();
  const place = useRef<HTMLDivElement>(null);
  const [blocked, setBlocked] = useState(false);
  const onMessage = useEffectEvent((data: unknown) => {
    if (data === "blocked") setBlocked(true);
    if (data === "escape") onClose();
  });
  useEffect(
    () => (place.current ? openFrame(place.current, { title, html, focus: true, onMessage }) : undefined),
    [title, html],
  );
  return (
    <>
      {blocked && (
        <p role="status" className="flex gap-2 border-b px-4 py-2 text-warning">
          <WifiOff className="mt-0.5" />
          {needsNetwork}
        </p>
      )}
      {/* Pages are written for a white window, whatever the app's theme. */}
      <div ref={place} className="min-h-0 flex-1 bg-[Canvas] scheme-light" />
    </>
  );
}
