import { useMutation } from "@tanstack/react-query";
import { Braces, Download, FileText, Globe } from "lucide-react";
import { API, ApiError } from "../api/client";
import { proofHeader } from "../api/proof";
import { useText } from "../i18n";
import { useMovingText } from "../i18n/moving";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Options } from "../ui/Options";
import { Problem } from "../ui/Problem";
import { preference } from "../ui/preference";

const format = preference("export-format", ["markdown", "html", "json"]);
const LOOKS = {
  markdown: { label: "Markdown", icon: FileText },
  html: { label: "HTML", icon: Globe },
  json: { label: "JSON", icon: Braces },
};

/** Fetched first, so that a failure is shown here and not saved as the file. */
async function download(id: string, query: Record<string, string>) {
  const address = `${API}/conversations/${id}/export?${new URLSearchParams(query)}`;
  const response = await fetch(address, { headers: proofHeader() }).catch(() => undefined);
  if (!response?.ok) {
    const failure = (await response?.json().catch(() => undefined))?.error;
    throw new ApiError(failure?.kind ?? "offline", failure?.message, response?.status);
  }
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? id);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default function ExportDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const t = useText();
  const m = useMovingText();
  const chosen = format.useValue();
  const save = useMutation({
    mutationFn: () => download(id, { format: chosen, language: t.language }),
    onSuccess: onClose,
  });
  const options = format.options.map((value) => ({ value, description: m.formats[value], ...LOOKS[value] }));
  return (
    <Dialog title={m.exportTitle} onClose={onClose}>
      <div className="space-y-4">
        <Options label={m.format} options={options} value={chosen} onChoose={format.set} className="-mx-2.5 -mt-2" />
        <Problem error={save.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button data-autofocus variant="primary" icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
            {m.download}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
