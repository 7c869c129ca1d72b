import { Plus } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useText } from "../i18n";
import { useProviderText } from "../i18n/providers";
import { Button } from "../ui/Button";
import { Input } from "../ui/Input";

const SHOWN = 100;

interface Props {
  listed: string[];
  chosen: string[];
  /** Only what is listed can be chosen. */
  closed?: boolean;
  /** These cannot be unticked. */
  fixed?: string[];
  onChange: (chosen: string[]) => void;
}

/** Chooses several models. One that the provider does not list can be typed. */
export function ModelChecklist({ listed, chosen, closed, fixed, onChange }: Props) {
  const t = useText();
  const p = useProviderText();
  const [search, setSearch] = useState("");
  // These stay at the top when they are unticked, so that no row moves from under the pointer.
  const [top, setTop] = useState(closed ? [] : chosen);
  const prompt = closed ? p.filter : t.model.search;
  const typed = search.trim();
  const names = [...new Set([...top, ...listed])];
  const matches = names.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
  const all = matches.every((name) => chosen.includes(name));
  const tick = (some: string[], on: boolean) =>
    onChange(on ? [...new Set([...chosen, ...some])] : chosen.filter((name) => !some.includes(name)));

  function add(name: string) {
    setTop([name, ...top]);
    tick([name], true);
    setSearch("");
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (typed && !closed) add(names.includes(typed) ? typed : (matches[0] ?? typed));
  }

  return (
    <div className="space-y-1.5 rounded-xl border bg-raised p-1.5">
      <Input
        aria-label={prompt}
        placeholder={prompt}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="max-h-56 overflow-y-auto">
        {matches.slice(0, SHOWN).map((name) => (
          <label key={name} className="flex cursor-pointer gap-2.5 rounded-lg px-2.5 py-2 wrap-anywhere hover:bg-hover">
            <input
              type="checkbox"
              disabled={fixed?.includes(name)}
              checked={chosen.includes(name)}
              onChange={(event) => tick([name], event.target.checked)}
              className="mt-0.5 size-4 shrink-0 accent-accent"
            />
            {name}
          </label>
        ))}
        {matches.length > SHOWN && <p className="p-2.5 text-xs text-muted">{t.model.more(matches.length - SHOWN)}</p>}
        {typed && !closed && !names.includes(typed) && (
          <Button small variant="quiet" icon={Plus} onClick={() => add(typed)} className="wrap-anywhere">
            {t.model.use(typed)}
          </Button>
        )}
      </div>
      <div className="flex min-h-8 items-center justify-between pl-2.5 text-xs text-muted">
        {p.chosen(chosen.length)}
        {matches.length > 1 && (
          <Button small variant="quiet" onClick={() => tick(matches, !all)}>
            {all ? p.chooseNone : p.chooseAll}
          </Button>
        )}
      </div>
    </div>
  );
}
