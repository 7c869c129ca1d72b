import { Upload } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { whole } from "../i18n/figures";
import { useMovingText } from "../i18n/moving";
import { Bar } from "../ui/Bar";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { ServerWords } from "../ui/ServerWords";
import { toast, toastError } from "../ui/Toasts";
import { forget, type Importing, importFiles, isWatched, rejoin, stop, useImporting } from "./importing";

export default function ImportDialog({ onClose }: { onClose: () => void }) {
  const m = useMovingText();
  const importing = useImporting();
  useEffect(() => void rejoin(), []);

  async function start(files: File[]) {
    if (!files.length) return;
    const { status, failures = [] } = await importFiles(files);
    if (isWatched()) return;
    if (failures[0]) toastError(failures[0].error);
    else toast(m.ended[status === "done" ? "done" : "stopped"]);
  }
  function close() {
    forget();
    onClose();
  }
  return (
    <Dialog title={m.importTitle} onClose={close}>
      <div className="space-y-4">
        {!importing && <Chooser onChoose={start} />}
        {importing?.status === "running" && <Going {...importing} />}
        {importing && importing.status !== "running" && <Ended {...importing} onClose={close} />}
      </div>
    </Dialog>
  );
}

function Chooser({ onChoose }: { onChoose: (files: File[]) => void }) {
  const m = useMovingText();
  const picker = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same */}
      <div
        onDragEnter={(event) => event.stopPropagation()}
        onDragOver={(event) => {
          event.preventDefault();
          event.stopPropagation();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          event.stopPropagation();
          setOver(false);
          onChoose([...event.dataTransfer.files]);
        }}
        className={`flex flex-col items-center gap-3 rounded-xl border border-dashed px-4 py-7 text-center ${over ? "border-accent bg-accent/6" : "border-edge bg-panel"}`}
      >
        <Upload className="size-6! text-muted" />
        <p>{m.drop}</p>
        <Button autoFocus data-autofocus variant="primary" onClick={() => picker.current?.click()}>
          {m.choose}
        </Button>
        <input
          ref={picker}
          hidden
          multiple
          type="file"
          accept=".zip,.json,.jsonl,.dms"
          onChange={(event) => onChoose([...(event.target.files ?? [])])}
        />
      </div>
      <p className="text-muted">{m.about}</p>
      <section>
        <h3 className="mb-1.5 font-medium">{m.where}</h3>
        <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
          {Object.entries(m.steps).map(([app, steps]) => (
            <div key={app} className="contents">
              <dt>{app}</dt>
              <dd className="text-muted">{steps}</dd>
            </div>
          ))}
        </dl>
      </section>
    </>
  );
}

function Going({ upload, files }: Importing) {
  const m = useMovingText();
  const share = upload?.share ?? files.at(-1)?.share ?? 0;
  const label = upload ? m.uploading(upload.name) : m.importing;
  return (
    <>
      <div role="progressbar" aria-label={label} aria-valuenow={Math.round(share * 100)} className="space-y-2">
        <p className="flex justify-between gap-3 font-medium">
          <span className="truncate">{label}</span>
          <span className="tabular-nums">{Math.round(share * 100)}%</span>
        </p>
        <Bar share={share} />
      </div>
      <Counts files={files} />
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted">{m.goesOn}</p>
        <Button className="shrink-0" onClick={stop}>
          {m.stop}
        </Button>
      </div>
    </>
  );
}

function Ended({ status, files, failures = [], onClose }: Importing & { onClose: () => void }) {
  const m = useMovingText();
  const gained = files.some(({ messages }) => messages > 0);
  const problems = files.flatMap((file) => file.problems);
  return (
    <>
      {failures.map(({ name, error }) => (
        <div key={name} className="space-y-1.5">
          <h3 className="truncate font-medium empty:hidden">{name}</h3>
          <Problem error={error} />
        </div>
      ))}
      {status === "done" && (
        <Notice tone={problems.length + failures.length ? "info" : "success"} title={m.ended.done}>
          {!gained && !problems.length && m.nothingNew}
        </Notice>
      )}
      {status === "stopped" && <Notice title={m.ended.stopped} />}
      {status !== "done" && gained && <p className="text-muted">{m.kept}</p>}
      <Counts files={files} />
      {problems.length > 0 && (
        <Notice tone="warning" title={m.leftOut}>
          <ServerWords>{problems.join("\n")}</ServerWords>
        </Notice>
      )}
      <div className="flex justify-end gap-2">
        <Button onClick={forget}>{m.another}</Button>
        <Button autoFocus variant="primary" onClick={onClose}>
          {m.done}
        </Button>
      </div>
    </>
  );
}

function Counts({ files }: Pick<Importing, "files">) {
  const { counts } = useMovingText();
  const rows = (Object.keys(counts) as (keyof typeof counts)[])
    .map((name) => [name, files.reduce((sum, file) => sum + file[name], 0)] as const)
    .filter(([, count]) => count > 0);
  if (!rows.length) return null;
  return (
    <dl className="divide-y">
      {rows.map(([name, count]) => (
        <div key={name} className="flex justify-between py-1.5">
          <dt className="text-muted">{counts[name]}</dt>
          <dd className="tabular-nums">{whole(count)}</dd>
        </div>
      ))}
    </dl>
  );
}
