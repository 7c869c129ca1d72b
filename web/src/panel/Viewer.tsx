/** Shows one file: text in colour with its line numbers, an image, or why it cannot be shown. */

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, AtSign, Binary, File, FileWarning, FileX, ImageOff } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { failureOf } from "../api/client";
import { fileQuery, workApi } from "../api/work";
import { useDesk } from "../conversation/desk";
import { bytes } from "../i18n/figures";
import { useWorkText } from "../i18n/work";
import { LIMITS, Lines } from "../markdown/CodeBlock";
import { highlight, type Piece } from "../markdown/highlight";
import { IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Empty } from "../ui/Empty";
import { Problem } from "../ui/Problem";
import { Scrollable } from "../ui/Scrollable";
import { Loading } from "../ui/Spinner";
import { Verbatim } from "../ui/Verbatim";

export function Viewer({ path, onMention }: { path: string; onMention: (path: string) => void }) {
  const w = useWorkText();
  const { id, open } = useDesk();
  const { data, error, refetch } = useQuery(fileQuery(id, path));
  const file = error ? undefined : data;
  const url = file?.kind === "image" ? workApi.imageUrl(id, path, file.modified_at) : undefined;
  return (
    <section aria-label={path} className="absolute inset-0 flex flex-col">
      <div className="flex shrink-0 items-center gap-1 border-b px-2 py-1.5">
        <IconButton autoFocus icon={ArrowLeft} label={w.back} onClick={() => open({ tab: "files" })} />
        <h2 className="min-w-0 flex-1 font-mono text-code wrap-anywhere">
          <Verbatim text={path} />
        </h2>
        {file && (
          <p className="shrink-0 px-1 text-xs text-muted">
            {file.encoding && file.encoding !== "utf-8" && `${file.encoding.toUpperCase()} · `}
            {bytes(file.size)}
          </p>
        )}
        {file?.text && <CopyButton text={file.text} label={w.copyText} />}
        <IconButton icon={AtSign} label={w.mention} onClick={() => onMention(path)} />
      </div>
      {!data && !error && <Loading />}
      {error && failureOf(error).kind === "not_found" ? (
        <Empty icon={FileX} words={w.files.missing} />
      ) : (
        <div className="p-3 empty:hidden">
          <Problem error={error} onRetry={refetch} />
        </div>
      )}
      {file?.kind === "binary" && <Empty icon={Binary} words={w.files.binary} />}
      {file?.kind === "huge" && <Empty icon={FileWarning} words={w.files.huge} />}
      {file?.kind === "text" &&
        (file.text ? <Text path={path} text={file.text} /> : <Empty icon={File} words={w.files.empty} />)}
      {url && <Picture key={url} url={url} path={path} />}
    </section>
  );
}

function Picture({ url, path }: { url: string; path: string }) {
  const w = useWorkText();
  const [broken, setBroken] = useState(false);
  if (broken) return <Empty icon={ImageOff} words={w.files.broken} />;
  return (
    <div className="flex min-h-0 flex-1 items-center justify-center bg-panel p-4">
      <img src={url} alt={path} onError={() => setBroken(true)} className="max-h-full max-w-full object-contain" />
    </div>
  );
}

function Text({ path, text }: { path: string; text: string }) {
  const whole = text.endsWith("\n") ? text : `${text}\n`;
  const head = whole.slice(0, whole.lastIndexOf("\n", LIMITS.whole) + 1);
  const [coloured, setColoured] = useState<{ head: string; pieces: Piece[] | null }>();
  useEffect(() => {
    // The highlighter knows most languages by their extension, and a Makefile by its name.
    const language = path.split(/[./:]/).at(-1)?.toLowerCase() ?? "";
    highlight(head, language).then((pieces) => setColoured({ head, pieces }));
  }, [head, path]);
  const ready = coloured?.head === head ? coloured.pieces : null;
  const pieces = useMemo<Piece[]>(
    () => [...(ready ?? [[head, ""]]), [whole.slice(head.length), ""]],
    [ready, head, whole],
  );
  const numbers = useMemo<Piece[]>(
    () => [[Array.from({ length: whole.split("\n").length - 1 }, (_, index) => `${index + 1}\n`).join(""), ""]],
    [whole],
  );
  return (
    <Scrollable className="flex-1">
      <div className="flex w-max text-code [tab-size:4]">
        <pre
          aria-hidden="true"
          className="sticky left-0 z-1 min-w-11 bg-page py-2 pr-3 pl-2 text-right text-muted select-none *:ml-auto"
        >
          <Lines pieces={numbers} />
        </pre>
        <pre className="py-2 pr-4">
          <code>
            <Lines pieces={pieces} />
          </code>
        </pre>
      </div>
    </Scrollable>
  );
}
