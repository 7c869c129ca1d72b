import { FolderSearch, X } from "lucide-react";
import { useState } from "react";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail } from "../api/types";
import WorkspaceDialog from "../composer/WorkspaceDialog";
import { useWorkText } from "../i18n/work";
import { Button, IconButton } from "../ui/Button";
import { Form } from "../ui/Form";
import { Input } from "../ui/Input";
import { Problem } from "../ui/Problem";
import { CARD, Section } from "../ui/Section";

const BLANK = { name: "", folder: "" };

export function Roots({ detail: { id, workspace, roots } }: { detail: ConversationDetail }) {
  const w = useWorkText();
  const [typed, setTyped] = useState(BLANK);
  const [browsing, setBrowsing] = useState(false);
  const change = useCommand(id, (roots: Record<string, string>) => api.change(id, { roots }));
  const [name, folder] = [typed.name.trim(), typed.folder.trim()];
  const taken = Object.hasOwn(roots, name) && !change.isPending;
  const without = (name: string) => Object.fromEntries(Object.entries(roots).filter(([each]) => each !== name));

  function add() {
    const path = /^([/~]|[a-z]:\\)/i.test(folder) ? folder : `${workspace}/${folder}`;
    change.mutate({ ...roots, [name]: path }, { onSuccess: () => setTyped(BLANK) });
  }
  return (
    <Section title={w.roots[0]} lead={w.roots[1]}>
      <ul className={`${CARD} divide-y`}>
        {[["", workspace] as const, ...Object.entries(roots)].map(([name, path]) => (
          <li key={name} className="flex min-h-10 items-center gap-3 py-1 pr-1 pl-3 wrap-anywhere">
            <span className="max-w-1/3 min-w-20 shrink-0 font-medium">{name ? `${name}:` : w.workspace}</span>
            <span className="flex-1 font-mono text-xs text-muted">{path}</span>
            {name && (
              <IconButton
                icon={X}
                label={w.removeRoot(name)}
                disabled={change.isPending}
                onClick={() => change.mutate(without(name))}
              />
            )}
          </li>
        ))}
      </ul>
      <Form onSubmit={add} className="grid grid-cols-[5.5rem_1fr_auto_auto] items-center gap-1.5">
        <Input
          aria-label={w.rootName}
          placeholder={w.rootName}
          value={typed.name}
          onChange={({ target }) => setTyped({ ...typed, name: target.value })}
        />
        <Input
          aria-label={w.rootFolder}
          placeholder={w.rootFolder}
          value={typed.folder}
          onChange={({ target }) => setTyped({ ...typed, folder: target.value })}
        />
        <IconButton icon={FolderSearch} label={w.browse} onClick={() => setBrowsing(true)} />
        <Button type="submit" disabled={!name || !folder || taken} busy={change.isPending}>
          {w.addRoot}
        </Button>
      </Form>
      {taken && <p className="text-xs text-danger">{w.nameTaken}</p>}
      <Problem error={change.error} />
      {browsing && (
        <WorkspaceDialog
          words={w.roots}
          start={workspace}
          onChoose={(folder) => setTyped({ ...typed, folder })}
          onClose={() => setBrowsing(false)}
        />
      )}
    </Section>
  );
}
