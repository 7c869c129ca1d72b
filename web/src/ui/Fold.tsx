import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Verbatim } from "./Verbatim";

/** A title that unfolds to exact text. The text is drawn only then, as it may be long. */
export function Fold({ title, text, start = false }: { title: ReactNode; text: string; start?: boolean }) {
  const [open, setOpen] = useState(start);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full items-center gap-2 px-3 py-2 text-left -outline-offset-2 wrap-anywhere"
      >
        <ChevronRight className={`text-muted ${open ? "rotate-90" : ""}`} />
        {title}
      </button>
      {open && <Exact text={text} />}
    </div>
  );
}

export function Exact({ text }: { text: string }) {
  return (
    <pre className="bg-panel px-3 py-2.5 text-code wrap-anywhere whitespace-pre-wrap">
      <Verbatim text={text} />
    </pre>
  );
}
