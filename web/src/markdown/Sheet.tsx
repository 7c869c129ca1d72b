import { Download, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useText } from "../i18n";
import { usePreviewText } from "../i18n/previews";
import { IconButton } from "../ui/Button";

interface Props {
  title: string;
  /** What Download saves. */
  file: [name: string, text: string];
  tools?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

function save([download, text]: Props["file"]) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A dialog that takes nearly the whole window, for a preview or a large diagram. */
export function Sheet({ title, file, tools, onClose, children }: Props) {
  const t = useText();
  const p = usePreviewText();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-label={title}
      onClose={(event) => !event.currentTarget.open && onClose()}
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
      className="m-auto! h-dvh max-h-none w-screen max-w-none flex-col overflow-hidden bg-page text-sm text-ink shadow-float backdrop:bg-scrim open:flex md:h-[90dvh] md:w-[min(72rem,94vw)] md:rounded-2xl md:border"
    >
      <header className="flex items-center gap-1 border-b py-2 pr-2 pl-4">
        <span className="mr-auto font-semibold whitespace-nowrap">{title}</span>
        {tools}
        <IconButton icon={Download} label={p.save} onClick={() => save(file)} />
        <IconButton icon={X} label={t.common.close} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
