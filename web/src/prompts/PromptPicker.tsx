/** Chooses a saved prompt, asks for its variables, and puts the result in a draft. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useRef, useState } from "react";
import { type Prompt, promptsApi, promptsQuery } from "../api/prompts";
import { useIsAdmin } from "../api/queries";
import { offerDraft } from "../composer/draft";
import { useProfileText } from "../i18n/profile";
import { navigate } from "../shell/router";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { FormDialog } from "../ui/FormDialog";
import { Input } from "../ui/Input";
import { LongField } from "../ui/LongField";
import { matches } from "../ui/matches";
import { moveAmongOptions, Options } from "../ui/Options";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";

interface Props {
  draftId: string;
  /** Goes straight to this prompt's variables. */
  promptId?: string;
  onClose: () => void;
}

export default function PromptPicker({ draftId, promptId, onClose }: Props) {
  const p = useProfileText();
  const isAdmin = useIsAdmin();
  const frame = useRef<HTMLDivElement>(null);
  const { data, error, refetch } = useQuery(promptsQuery);
  const [search, setSearch] = useState("");
  const [chosenId, setChosenId] = useState(promptId);
  const chosen = data?.items.find(({ id }) => id === chosenId);
  const found = data?.items.filter(({ name, text }) => matches(search, [name, text])) ?? [];

  function choose(prompt: Prompt) {
    if (prompt.variables.length) return setChosenId(prompt.id);
    onClose();
    offerDraft(draftId, prompt.text);
  }
  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.key !== "Enter") return moveAmongOptions(event, frame.current);
    event.preventDefault();
    const first = found.find(({ name }) => matches(search, [name])) ?? found[0];
    if (first) choose(first);
  }
  function manage() {
    onClose();
    navigate(isAdmin ? "/settings/prompts" : "/dashboard/account");
  }

  if (chosen) return <Variables prompt={chosen} draftId={draftId} onClose={onClose} />;
  return (
    <Dialog title={p.prompts} onClose={onClose}>
      <div ref={frame} className="space-y-3">
        <Input
          data-autofocus
          aria-label={p.findPrompt}
          placeholder={p.findPrompt}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <Problem error={error} onRetry={refetch} />
        {!data && !error && <Loading />}
        {data && !found.length && (
          <p className="py-4 text-center text-muted">{data.items.length ? p.noMatch : p.noPrompts}</p>
        )}
        {found.length > 0 && (
          <Options
            label={p.prompts}
            options={found.map(({ id, name, text }) => ({ value: id, label: name, description: start(text) }))}
            onChoose={(id) => choose(found.find((each) => each.id === id) as Prompt)}
            className="max-h-80 overflow-y-auto"
          />
        )}
        <Button small onClick={manage}>
          {p.manage}
        </Button>
      </div>
    </Dialog>
  );
}

const start = (text: string) => text.replace(/^(.{100}).+/su, "$1…");

function Variables({ prompt, draftId, onClose }: Props & { prompt: Prompt }) {
  const p = useProfileText();
  const [values, setValues] = useState(Object.fromEntries(prompt.variables.map((name) => [name, ""])));
  const insert = useMutation({
    mutationFn: () => promptsApi.fill(prompt.id, values),
    onSuccess: ({ text }) => offerDraft(draftId, text),
  });
  return (
    <FormDialog title={prompt.name} save={insert} ready action={p.insert} onClose={onClose}>
      <p className="line-clamp-4 whitespace-pre-wrap text-muted wrap-anywhere">{prompt.text}</p>
      {prompt.variables.map((name) => (
        <LongField
          key={name}
          data-autofocus
          label={name}
          rows={1}
          value={values[name]}
          onChange={(event) => setValues({ ...values, [name]: event.target.value })}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey) return;
            event.preventDefault();
            const boxes = [...(event.currentTarget.form?.querySelectorAll("textarea") ?? [])];
            const next = boxes[boxes.indexOf(event.currentTarget) + 1];
            if (next) next.focus();
            else event.currentTarget.form?.requestSubmit();
          }}
        />
      ))}
    </FormDialog>
  );
}
