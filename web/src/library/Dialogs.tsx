/** Draws whichever of the app's dialogs is open. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { FolderClosed, FolderPlus, List, PencilLine, Trash2 } from "lucide-react";
import { request } from "../api/client";
import { type Folder, foldersQuery, organise, refreshLists } from "../api/library";
import type { ConversationInfo } from "../api/types";
import { useLibraryText } from "../i18n/library";
import { useOrganisingText } from "../i18n/organising";
import { Palette } from "../palette/Palette";
import { Shortcuts } from "../palette/Shortcuts";
import { type Overlay, show } from "../shell/overlays";
import { useConversationId } from "../shell/router";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { onDemand } from "../ui/OnDemand";
import { Options } from "../ui/Options";
import { Problem } from "../ui/Problem";
import { useActions } from "./actions";
import { Menu } from "./Menu";

const PromptPicker = onDemand(() => import("../prompts/PromptPicker"));
const ImportDialog = onDemand(() => import("../moving/ImportDialog"));
const ExportDialog = onDemand(() => import("../moving/ExportDialog"));
const FOLDERS = "/conversation-folders";

interface Props {
  conversation: ConversationInfo;
  onClose: () => void;
}

export default function Dialogs({ overlay, onClose }: { overlay: Overlay; onClose: () => void }) {
  const o = useOrganisingText();
  const openId = useConversationId();
  const actions = useActions("conversation" in overlay ? overlay.conversation : undefined);
  switch (overlay.name) {
    case "palette":
      return <Palette onClose={onClose} />;
    case "shortcuts":
      return <Shortcuts onClose={onClose} />;
    case "import":
      return <ImportDialog onClose={onClose} />;
    case "prompts":
      return <PromptPicker draftId={openId ?? "new"} onClose={onClose} />;
    case "export": {
      const { id, current } = overlay.conversation;
      return <ExportDialog id={id === openId ? id : current} onClose={onClose} />;
    }
    case "menu":
      return <Menu anchor={overlay.anchor} actions={actions} onClose={onClose} />;
    case "rename":
      return <Rename conversation={overlay.conversation} onClose={onClose} />;
    case "move":
      return <Move conversation={overlay.conversation} onClose={onClose} />;
    case "nameFolder":
      return <NameFolder folder={overlay.folder} conversation={overlay.conversation} onClose={onClose} />;
    case "folderMenu": {
      const { folder, anchor } = overlay;
      const choices = [
        { label: o.rename, icon: PencilLine, run: () => show({ name: "nameFolder", folder }) },
        { label: o.deleteFolder, icon: Trash2, run: () => show({ name: "deleteFolder", folder }), danger: true },
      ];
      return <Menu anchor={anchor} actions={choices} onClose={onClose} />;
    }
    case "deleteFolder": {
      const remove = () => request("DELETE", `${FOLDERS}/${overlay.folder.id}`).finally(refreshLists);
      return (
        <Confirm skippable title={o.deleteFolder} action={o.delete} run={remove} onClose={onClose}>
          {o.deleteFolderHint(overlay.folder.name)}
        </Confirm>
      );
    }
  }
}

const selectAll = ({ target }: { target: HTMLInputElement }) => target.select();

function Rename({ conversation, onClose }: Props) {
  const o = useOrganisingText();
  const [{ title }, box] = useFields({ title: conversation.title });
  const save = useMutation({ mutationFn: () => organise(conversation.id, { title: title.trim() }) });
  return (
    <FormDialog title={o.rename} save={save} ready={Boolean(title.trim())} onClose={onClose}>
      <Field data-autofocus label={o.title} maxLength={200} onFocus={selectAll} {...box("title")} />
    </FormDialog>
  );
}

function Move({ conversation, onClose }: Props) {
  const o = useOrganisingText();
  const w = useLibraryText();
  const { data = [], error } = useQuery(foldersQuery);
  const move = useMutation({
    mutationFn: (folder_id: string | null) => organise(conversation.id, { folder_id }),
    onSuccess: onClose,
  });
  const options = [
    { value: null, label: o.noFolder, icon: List },
    ...data.map(({ id, name }) => ({ value: id, label: name, icon: FolderClosed })),
  ];
  return (
    <Dialog title={o.move} onClose={onClose}>
      <div className="space-y-3">
        <Options<string | null>
          label={w.folders}
          options={options}
          value={conversation.folder_id}
          onChoose={move.mutate}
          className="rounded-xl border bg-raised p-1.5"
        />
        <Problem error={error ?? move.error} />
        <Button icon={FolderPlus} onClick={() => show({ name: "nameFolder", conversation })}>
          {w.newFolder}
        </Button>
      </div>
    </Dialog>
  );
}

/** A new folder is given the conversation, if there is one. */
function NameFolder({ folder, conversation, onClose }: Partial<Props> & { folder?: Folder; onClose: () => void }) {
  const o = useOrganisingText();
  const w = useLibraryText();
  const [body, box] = useFields({ name: folder?.name ?? "" });
  const save = useMutation({
    async mutationFn() {
      const [method, path] = folder ? ["PATCH", `${FOLDERS}/${folder.id}`] : ["POST", FOLDERS];
      const { id } = await request<Folder>(method, path, { body });
      await (conversation ? organise(conversation.id, { folder_id: id }) : refreshLists());
    },
  });
  return (
    <FormDialog
      title={folder ? o.rename : w.newFolder}
      action={folder ? undefined : o.create}
      save={save}
      ready={Boolean(body.name.trim())}
      onClose={onClose}
    >
      <Field data-autofocus label={o.folderName} maxLength={200} onFocus={selectAll} {...box("name")} />
    </FormDialog>
  );
}
