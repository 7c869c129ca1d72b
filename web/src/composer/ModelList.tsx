import { type KeyboardEvent, useRef, useState } from "react";
import { useText } from "../i18n";
import { Input } from "../ui/Input";
import { moveAmongOptions, Options } from "../ui/Options";

const SHOWN = 100;

interface Props {
  models: string[];
  /** Adds a first option, whose value is the empty name. */
  defaultLabel?: string;
  /** A few words to show beside a model. */
  noteOn?: (name: string) => string | undefined;
  value: string;
  autoFocus?: boolean;
  onChoose: (name: string) => void;
}

/** Models to search among. A name that is not listed can be typed, as providers' lists are often incomplete. */
export function ModelList({ models, defaultLabel, noteOn, value, autoFocus, onChoose }: Props) {
  const t = useText();
  const frame = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const names = value && !models.includes(value) ? [value, ...models] : models;
  const matches = names.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
  const options = [
    ...(defaultLabel && !typed ? [{ value: "", label: defaultLabel }] : []),
    ...matches.slice(0, SHOWN).map((name) => ({ value: name, label: name, note: noteOn?.(name) })),
    ...(typed && !names.includes(typed) ? [{ value: typed, label: t.model.use(typed) }] : []),
  ];

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.key !== "Enter") return moveAmongOptions(event, frame.current);
    event.preventDefault();
    if (typed && options[0]) onChoose(names.includes(typed) ? typed : options[0].value);
  }

  return (
    <div ref={frame} className="space-y-1.5">
      <Input
        autoFocus={autoFocus}
        aria-label={t.model.search}
        placeholder={t.model.search}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <Options
        label={t.model.label}
        options={options}
        value={value}
        onChoose={onChoose}
        className="max-h-56 overflow-y-auto"
      />
      {matches.length > SHOWN && <p className="px-2.5 text-xs text-muted">{t.model.more(matches.length - SHOWN)}</p>}
    </div>
  );
}
