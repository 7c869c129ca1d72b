/** The rows that pages of Settings are made of. */

import { type ReactNode, useId } from "react";
import type { Setting } from "../api/types";
import { parseDollars, parseNumber, writeDollars } from "../i18n/figures";
import { type SettingName, useSettingsText } from "../i18n/settings";
import { Input, TextArea } from "../ui/Input";
import { CARD, Section } from "../ui/Section";
import { Select } from "../ui/Select";
import { useEditing } from "./Editor";
import { SourceTag } from "./SourceTag";

export function Group({ children, ...props }: { title: string; lead?: ReactNode; children: ReactNode }) {
  return (
    <Section {...props}>
      <div className={`${CARD} divide-y`}>{children}</div>
    </Section>
  );
}

export function Row({ about, children }: { about: ReactNode; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-16 space-y-0.5">{about}</div>
      {children}
    </div>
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

function written(value: Setting["value"], separator = ", "): string {
  if (typeof value === "number") return value.toLocaleString("en", { maximumFractionDigits: 9 });
  return Array.isArray(value) ? value.join(separator) : `${value ?? ""}`;
}

/** One of the server's settings. A default stands in its box as a placeholder, and emptying the box resets it. */
export function SettingRow({ name, options, kind = "number", empty, note }: Props) {
  const s = useSettingsText();
  const id = useId();
  const { settings, edits, edit, save } = useEditing();
  const setting = settings.items.find((each) => each.name === name) as Setting;
  const [label, hint] = s.fields[name];
  const shown =
    kind === "dollars"
      ? writeDollars(Number(setting.value))
      : written(setting.value, kind === "lines" ? "\n" : undefined);
  const saved = setting.source === "default" && !options ? "" : shown;
  const text = edits[name]?.text ?? saved;

  function read(typed: string): Setting["value"] {
    if (typeof setting.default === "boolean") return typed === "true";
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
      </p>
    </>
  );
  return (
    <Row about={about}>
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
            placeholder={written(setting.default) || empty}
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
