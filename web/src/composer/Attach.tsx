/** The three ways to attach a file: the picker, a paste, and a drop anywhere on the page. */

import { Paperclip } from "lucide-react";
import { type ClipboardEvent, useEffect, useRef, useState } from "react";
import { useWaysInText } from "../i18n/waysIn";
import { IconButton } from "../ui/Button";
import { addFiles } from "./files";

export function pasteFiles(draftId: string, event: ClipboardEvent): void {
  const { files } = event.clipboardData;
  const has = (type: string) => event.clipboardData.getData(type).trim();
  // Office puts a picture of copied text beside the text.
  if (!files.length || (has("text/html") && has("text/plain"))) return;
  event.preventDefault();
  addFiles(draftId, files);
}

export function Attach({ draftId, onAdded, noDrop }: { draftId: string; onAdded: () => void; noDrop?: boolean }) {
  const w = useWaysInText();
  const picker = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);

  useEffect(() => {
    if (noDrop) return;
    function follow(event: DragEvent) {
      const isOurs =
        event.dataTransfer?.types.includes("Files") && !event.defaultPrevented && !document.querySelector(":modal");
      setOver(Boolean(isOurs) && (event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget)));
      if (!isOurs) return;
      event.preventDefault();
      if (event.type !== "drop") return;
      addFiles(draftId, event.dataTransfer?.files ?? []);
      onAdded();
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, follow, listening);
    return () => listening.abort();
  }, [draftId, onAdded, noDrop]);

  return (
    <>
      <IconButton icon={Paperclip} label={w.attach} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          addFiles(draftId, target.files ?? []);
          target.value = "";
          onAdded();
        }}
      />
      {over && (
        <div className="pointer-events-none absolute -inset-px z-10 flex items-center justify-center gap-2 rounded-2xl border-2 border-dashed border-accent bg-raised font-medium text-accent">
          <Paperclip />
          {w.drop}
        </div>
      )}
    </>
  );
}
