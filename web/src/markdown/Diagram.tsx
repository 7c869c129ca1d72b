/** A Mermaid block. It is shown as an image, in which nothing runs or loads, or else as its source. */

import { Maximize2, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { usePreviewText } from "../i18n/previews";
import { Button, IconButton } from "../ui/Button";
import { Scrollable } from "../ui/Scrollable";
import { ServerWords } from "../ui/ServerWords";
import { Spinner } from "../ui/Spinner";
import { Card } from "./CodeBlock";
import { type Drawn, draw } from "./draw";
import { configFor, useLook } from "./look";
import { Sheet } from "./Sheet";

/** Any smaller, and its labels could not be read, so it scrolls instead. */
const LEAST_SCALE = 0.6;

export default function Diagram({ code, children }: { code: string; children: ReactNode }) {
  const p = usePreviewText();
  const look = useLook();
  const place = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<Drawn>();
  const [view, setView] = useState<"picture" | "code" | "large">("picture");
  useEffect(() => {
    let wanted = true;
    const watcher = new IntersectionObserver((seen) => {
      if (!seen.some((each) => each.isIntersecting)) return;
      watcher.disconnect();
      void draw(code, configFor(look), () => wanted).then((result) => wanted && setDrawn(result));
    });
    if (place.current) watcher.observe(place.current);
    return () => {
      wanted = false;
      watcher.disconnect();
    };
  }, [code, look]);
  const picture = drawn && "svg" in drawn ? drawn : undefined;
  const src = useMemo(() => picture && `data:image/svg+xml,${encodeURIComponent(picture.svg)}`, [picture]);
  const other = view === "code" ? "picture" : "code";
  const tools = picture ? (
    <>
      <Button small variant="quiet" onClick={() => setView(other)}>
        {p.views[other]}
      </Button>
      <IconButton icon={Maximize2} label={p.enlarge} onClick={() => setView("large")} />
    </>
  ) : (
    !drawn && (
      <span className="mr-2 flex animate-appear items-center gap-1.5">
        <Spinner />
        {p.drawing}
      </span>
    )
  );
  return (
    <div ref={place}>
      <Card code={code} language="mermaid" tools={tools}>
        {drawn && !picture && (
          <div role="status" className="mx-4 mb-3 space-y-1 border-b pb-3 text-sm text-muted">
            <p className="flex gap-2 text-warning">
              <TriangleAlert className="mt-0.5" />
              {"error" in drawn ? p.broken : p.unavailable}
            </p>
            {"error" in drawn && <ServerWords>{String(drawn.error).slice(0, 400)}</ServerWords>}
          </div>
        )}
        {picture && view !== "code" ? (
          <Scrollable className="px-4 pb-4">
            <img src={src} alt={p.diagram} style={{ minWidth: picture.width * LEAST_SCALE }} className="mx-auto" />
          </Scrollable>
        ) : (
          children
        )}
      </Card>
      {picture && view === "large" && (
        <Sheet title={p.diagram} file={["diagram.svg", picture.svg]} onClose={() => setView("picture")}>
          <Scrollable className="flex flex-1 bg-panel p-6">
            <img
              src={src}
              alt={p.diagram}
              style={{ width: `clamp(${picture.width}px, 100%, ${picture.width * 1.5}px)` }}
              className="m-auto max-w-none shrink-0"
            />
          </Scrollable>
        </Sheet>
      )}
    </div>
  );
}
