/** The rows that pages of Settings are made of. */

import { type ReactNode, useId } from "react";
import type { Setting } from "../api/types";
import { parseDollars, parseNumber, writeDollars } from "../i18n/figures";
import { type SettingName, useSettingsText } from "../i18n/settings";
import { Input, TextArea } from "../ui/Input";
import { CARD, Section } from "../ui/Section";
import { Select } from "../ui/Select";
import { Switch } from "../ui/Switch";
import { useEditing } from "./Editor";
import { SourceTag } from "./SourceTag";
import { Findable, ONLY_WITH_FINDS, type Terms, Under, useIsSearching } from "./search";

export function Group({ children, ...props }: { title: string; lead?: ReactNode; children: ReactNode }) {
  return (
    <div className={useIsSearching() ? ONLY_WITH_FINDS : undefined}>
      <Section {...props}>
        <div className={`${CARD} divide-y`}>
          <Under title={props.title}>{children}</Under>
        </div>
      </Section>
    </div>
  );
}

/** A search finds it by its `terms`. */
export function Row({ about, terms, children }: { about: ReactNode; terms?: Terms; children: ReactNode }) {
  return (
    <Findable terms={terms}>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 py-3">
        <div className="min-w-0 flex-1 basis-40 space-y-0.5">{about}</div>
        {children}
      </div>
    </Findable>
  );
}

export function Line({
  name,
  hint,
  terms = [],
  children,
}: {
  name: string;
  hint?: string;
  terms?: Terms;
  children: ReactNode;
}) {
  const about = (
    <>
      <p className="font-medium">{name}</p>
      {hint && <p className="text-xs text-muted wrap-anywhere">{hint}</p>}
    </>
  );
  return (
    <Row about={about} terms={[name, hint, ...terms]}>
      {children}
    </Row>
  );
}

interface Props {
  name: SettingName;
  /** Makes it a menu. The empty value leaves the setting unset. */
  options?: [value: string, label: string][];
  /** `lines` is a list whose items may hold commas. */
  kind?: "number" | "text" | "lines" | "dollars";
  /** What it means to leave empty a setting that has no default. */
  empty?: string;
  note?: ReactNode;
}

function write(value: Setting["value"], kind: Props["kind"]): string {
  if (typeof value === "number" && kind !== "text") return value.toLocaleString("en", { maximumFractionDigits: 9 });
  return Array.isArray(value) ? value.join(kind === "lines" ? "\n" : ", ") : `${value ?? ""}`;
}

/** One of the server's settings. A default stands in its box as a placeholder, and emptying the box resets it. */
export function SettingRow({ name, options, kind = "number", empty, note }: Props) {
  const s = useSettingsText();
  const id = useId();
  const { settings, edits, edit, save } = useEditing();
  const setting = settings.items.find((each) => each.name === name) as Setting;
  const [label, hint] = s.fields[name];
  const shown = kind === "dollars" ? writeDollars(Number(setting.value)) : write(setting.value, kind);
  const isSwitch = typeof setting.default === "boolean";
  const saved = setting.source === "default" && !options && !isSwitch ? "" : shown;
  const text = edits[name]?.text ?? saved;

  function read(typed: string): Setting["value"] {
    if (isSwitch) return typed === "true";
    if (options || kind === "text") return typed;
    return kind === "lines" ? typed.split(/\s*\n\s*/) : kind === "dollars" ? parseDollars(typed) : parseNumber(typed);
  }
  function change(text: string) {
    edit(name, text === saved ? undefined : { text, value: text.trim() ? read(text.trim()) : null });
  }
  const disabled = setting.source === "flag" || setting.locked;
  const control = { id, value: text, disabled, "aria-describedby": `${id}-hint` };
  const about = (
    <>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {edits[name] ? (
          <span className="py-0.5 text-xs text-accent">{s.changed}</span>
        ) : (
          <SourceTag source={setting.source} variable={setting.variable} />
        )}
      </div>
      <p id={`${id}-hint`} className="text-xs text-muted empty:hidden">
        {hint}
        {note}
        {setting.needs_restart && ` ${s.needsRestart}`}
      </p>
    </>
  );
  const terms = [name, setting.variable, label, hint, ...(options ?? []).map(([, option]) => option)];
  if (isSwitch) {
    return (
      <Row about={about} terms={terms}>
        <Switch
          id={id}
          label={label}
          checked={text === "true"}
          disabled={disabled}
          onChange={(on) => change(`${on}`)}
        />
      </Row>
    );
  }
  return (
    <Row about={about} terms={terms}>
      <div className="w-full sm:w-60">
        {options ? (
          <Select
            {...control}
            options={options.some(([value]) => value === text) ? options : [...options, [text, text]]}
            onChange={change}
          />
        ) : kind === "lines" ? (
          <TextArea
            {...control}
            autoCapitalize="off"
            spellCheck={false}
            onChange={(event) => change(event.target.value)}
            className="block field-sizing-content min-h-16 w-full rounded-lg border border-edge bg-raised px-3 py-2 font-mono text-base -outline-offset-1 disabled:opacity-60 md:text-code"
          />
        ) : (
          <Input
            {...control}
            placeholder={write(setting.default, kind) || empty}
            aria-invalid={Number.isNaN(edits[name]?.value)}
            onChange={(event) => change(event.target.value)}
            onKeyDown={(event) => event.key === "Enter" && save()}
            className="disabled:opacity-60 aria-invalid:border-danger aria-invalid:outline-danger"
          />
        )}
      </div>
    </Row>
  );
}
