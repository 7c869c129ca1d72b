/** One of a message's pictures, as large as the screen allows. The arrow keys go to the others. */

import { ChevronLeft, ChevronRight, Download, X } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import type { Attached } from "../composer/files";
import { useText } from "../i18n";
import { useAttachmentsText } from "../i18n/attachments";
import { IconButton } from "../ui/Button";
import { addressOf } from "./parts";

interface Props {
  pictures: Attached[];
  first: Attached;
  onClose: () => void;
}

export function Lightbox({ pictures, first, onClose }: Props) {
  const t = useText();
  const a = useAttachmentsText();
  const dialog = useRef<HTMLDialogElement>(null);
  const [shown, setShown] = useState(first);
  const { name } = shown.media;
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = () => dialog.current?.close();
  const step = (by: number) =>
    setShown(pictures.at((pictures.findIndex(({ id }) => id === shown.id) + by) % pictures.length) ?? shown);

  return (
    <dialog
      ref={dialog}
      aria-label={name}
      onClose={onClose}
      onClick={({ target }) => (target as Element).matches("figure") && close()}
      onKeyDown={({ key }) => /^Arrow(Left|Right)$/.test(key) && step(key === "ArrowLeft" ? -1 : 1)}
      className="h-dvh max-h-none w-screen max-w-none flex-col bg-page/95 text-ink backdrop:backdrop-blur-sm open:flex"
    >
      <header className="flex items-center gap-1 p-3">
        <h2 className="flex-1 truncate pl-1 font-medium">{name}</h2>
        {pictures.length > 1 && (
          <>
            <IconButton icon={ChevronLeft} label={a.previous} onClick={() => step(-1)} />
            <IconButton icon={ChevronRight} label={a.next} onClick={() => step(1)} />
          </>
        )}
        <a
          href={addressOf(shown)}
          download={name}
          aria-label={a.download(name)}
          title={a.download(name)}
          className="grid size-8 place-items-center rounded-lg text-muted hover:bg-hover hover:text-ink"
        >
          <Download />
        </a>
        <IconButton icon={X} label={t.common.close} onClick={close} />
      </header>
      <figure className="flex min-h-0 flex-1 items-center justify-center px-3 pb-6">
        <img src={addressOf(shown)} alt={name} draggable={false} className="max-h-full rounded-lg shadow-float" />
      </figure>
    </dialog>
  );
}
