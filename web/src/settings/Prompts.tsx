/** A user's system prompt and saved prompts. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { saveProfile, useProfile } from "../api/profile";
import { type Prompt, promptsApi, promptsQuery } from "../api/prompts";
import { useText } from "../i18n";
import { useProfileText } from "../i18n/profile";
import { useSettingsText } from "../i18n/settings";
import { Button, IconButton } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { Nothing } from "../ui/List";
import { LongField } from "../ui/LongField";
import { Problem } from "../ui/Problem";
import { CARD, Section, Tag } from "../ui/Section";
import { toast } from "../ui/Toasts";
import { Group } from "./Row";
import { Findable } from "./search";
import { useUnsaved } from "./useUnsaved";

export function Prompts() {
  const p = useProfileText();
  const names = useQuery(promptsQuery).data?.items.map(({ name }) => name) ?? [];
  return (
    <>
      <Group title={p.instructions}>
        <Findable terms={["system_prompt", p.systemPrompt, p.systemPromptHint]}>
          <SystemPrompt />
        </Findable>
      </Group>
      <Findable terms={["prompts", p.prompts, p.promptHint, ...names]}>
        <SavedPrompts />
      </Findable>
    </>
  );
}

function SystemPrompt() {
  const t = useText();
  const s = useSettingsText();
  const p = useProfileText();
  const saved = useProfile().system_prompt;
  const [typed, setTyped] = useUnsaved<string>("system_prompt");
  const saving = useMutation({
    mutationFn: () => saveProfile({ system_prompt: typed }),
    onSuccess() {
      setTyped(undefined);
      toast(t.common.saved);
    },
  });
  return (
    <div className="space-y-3 px-4 py-3">
      <LongField
        label={p.systemPrompt}
        hint={p.systemPromptHint}
        placeholder={p.systemPromptExample}
        rows={5}
        readOnly={saving.isPending}
        value={typed ?? saved}
        onChange={({ target: { value } }) => setTyped(value === saved ? undefined : value)}
        className="min-h-28"
      />
      <Problem error={saving.error} />
      {typed !== undefined && (
        <div className="flex justify-end gap-2">
          <Button variant="quiet" onClick={() => setTyped(undefined)}>
            {s.discard}
          </Button>
          <Button variant="primary" busy={saving.isPending} onClick={() => saving.mutate()}>
            {t.common.save}
          </Button>
        </div>
      )}
    </div>
  );
}

function SavedPrompts() {
  const p = useProfileText();
  const { data, error, refetch } = useQuery(promptsQuery);
  const [editing, setEditing] = useState<Partial<Prompt>>();
  const [removing, setRemoving] = useState<Prompt>();
  const add = (
    <Button small icon={Plus} onClick={() => setEditing({})}>
      {p.newPrompt}
    </Button>
  );
  return (
    <Section title={p.prompts} lead={p.promptsLead} actions={add}>
      <Problem error={error} onRetry={refetch} />
      {data?.items.length === 0 && <Nothing>{p.noPrompts}</Nothing>}
      <ul className={`${CARD} divide-y empty:hidden`}>
        {data?.items.map((prompt) => (
          <li key={prompt.id} className="flex items-center gap-1 py-3 pr-2 pl-4">
            <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
              <p className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">
                {prompt.name}
                {prompt.variables.map((name) => (
                  <Tag key={name}>{name}</Tag>
                ))}
              </p>
              <p className="line-clamp-2 text-xs text-muted">{prompt.text.slice(0, 400)}</p>
            </div>
            <IconButton icon={Pencil} label={p.edit(prompt.name)} onClick={() => setEditing(prompt)} />
            <IconButton icon={Trash2} label={p.removeOne(prompt.name)} onClick={() => setRemoving(prompt)} />
          </li>
        ))}
      </ul>
      {editing && <PromptDialog prompt={editing} onClose={() => setEditing(undefined)} />}
      {removing && (
        <Confirm
          key={removing.id}
          skippable
          title={p.removeOne(removing.name)}
          action={p.remove}
          run={() => promptsApi.remove(removing.id)}
          onClose={() => setRemoving(undefined)}
        >
          {p.removeHint}
        </Confirm>
      )}
    </Section>
  );
}

function PromptDialog({
  prompt: { id, name = "", text = "" },
  onClose,
}: {
  prompt: Partial<Prompt>;
  onClose: () => void;
}) {
  const p = useProfileText();
  const [typed, box] = useFields({ name, text });
  const save = useMutation({ mutationFn: () => promptsApi.save(id, typed) });
  return (
    <FormDialog
      title={id ? p.edit(name) : p.newPrompt}
      save={save}
      ready={Boolean(typed.name.trim() && typed.text.trim())}
      onClose={onClose}
    >
      <Field data-autofocus label={p.promptName} maxLength={80} {...box("name")} />
      <LongField label={p.promptText} hint={p.promptHint} rows={6} className="min-h-32" {...box("text")} />
    </FormDialog>
  );
}
