/** Chooses a folder on the server's machine, by browsing or by typing its path. */

import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Folder as FolderIcon, House } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { api } from "../api/routes";
import type { Folder } from "../api/types";
import { useText } from "../i18n";
import { usePromptText } from "../i18n/prompts";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Input } from "../ui/Input";
import { moveAmongOptions, Options } from "../ui/Options";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";

interface Props {
  /** The title and the lead, for a folder that is not to be the workspace. */
  words?: [string, string];
  start: string;
  onChoose: (path: string) => void;
  onClose: () => void;
}

export default function WorkspaceDialog({ words, start, onChoose, onClose }: Props) {
  const t = useText();
  const p = usePromptText();
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState(start);
  const [folder, setFolder] = useState<Folder>();
  const { mutate: visit, error, isPending } = useMutation({ mutationFn: api.folder });

  useEffect(() => visit(start, { onSuccess: setFolder }), [visit, start]);

  function open(path: string) {
    visit(path, {
      onSuccess(found) {
        // The option that had the focus is about to go.
        if (list.current?.contains(document.activeElement) && matchMedia("(pointer: fine)").matches)
          input.current?.focus();
        setFolder(found);
        setTyped(found.path);
      },
    });
  }
  function choose() {
    visit(typed.trim(), {
      onSuccess({ path }) {
        onChoose(path);
        onClose();
      },
    });
  }

  return (
    <Dialog title={words?.[0] ?? p.workspace.title} onClose={onClose}>
      <div className="space-y-3">
        <p className="text-muted">{words?.[1] ?? p.workspace.lead}</p>
        <Form onSubmit={() => open(typed.trim())} className="flex items-center gap-1">
          <IconButton icon={House} label={p.workspace.home} onClick={() => open("")} />
          <IconButton
            icon={ArrowUp}
            label={p.workspace.up}
            disabled={!folder?.parent}
            onClick={() => open(folder?.parent ?? "")}
          />
          <Input
            ref={input}
            data-autofocus
            aria-label={p.workspace.path}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={(event) => moveAmongOptions(event, list.current)}
            className="mx-1"
          />
          <Button type="submit" className="shrink-0">
            {p.workspace.go}
          </Button>
        </Form>
        <Problem error={error} />
        <div ref={list} className="flex h-64 flex-col overflow-y-auto rounded-xl border bg-raised p-1.5">
          {!folder && isPending && <Loading />}
          {folder?.folders.length === 0 && <p className="m-auto text-muted">{p.workspace.empty}</p>}
          {folder && folder.folders.length > 0 && (
            <Options
              key={folder.path}
              label={p.workspace.folders}
              options={folder.folders.map((name) => ({ value: name, label: name, icon: FolderIcon }))}
              onChoose={(name) => open(`${folder.path.replace(/\/$/, "")}/${name}`)}
            />
          )}
        </div>
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button variant="primary" disabled={!typed.trim() || isPending} onClick={choose}>
            {p.workspace.choose}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
