/** The config file as text. What is typed stays until it is saved or discarded. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { type RefObject, useRef } from "react";
import { failureOf } from "../api/client";
import { cache } from "../api/queries";
import { fileQuery, refreshSettings, settingsApi } from "../api/settings";
import type { Schema } from "../api/types";
import { useText } from "../i18n";
import { useServerText } from "../i18n/server";
import { useSettingsText } from "../i18n/settings";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Fold } from "../ui/Fold";
import { Notice } from "../ui/Notice";
import { Problem } from "../ui/Problem";
import { CARD, Section } from "../ui/Section";
import { ServerWords } from "../ui/ServerWords";
import { useEditing } from "./Editor";
import { useUnsaved } from "./useUnsaved";

type ConfigFile = Schema<"ConfigFile">;

export function RawFile() {
  const t = useText();
  const s = useSettingsText();
  const w = useServerText();
  const path = useEditing().settings.config_file;
  const box = useRef<HTMLTextAreaElement>(null);
  const { data: file, error, refetch } = useQuery(fileQuery);
  // Its version is that of the file when the typing began.
  const [typed, setTyped] = useUnsaved<ConfigFile>("file");
  const sending = useMutation({
    async mutationFn({ edited, save }: { edited: ConfigFile; save: boolean }) {
      const { fault } = await settingsApi.checkFile(edited.text);
      if (fault?.line) goToLine(box.current, fault.line);
      if (fault || !save) return fault;
      cache.setQueryData(fileQuery.queryKey, await settingsApi.saveFile(edited));
      setTyped(undefined);
      await refreshSettings();
      return null;
    },
    onError: () => refetch(),
  });
  const shown = typed ?? file;
  const fault = sending.data;
  const isStale = typed && file && typed.version !== file.version && !sending.isPending;

  function change(next?: ConfigFile) {
    setTyped(next);
    if (!fault || !next) sending.reset();
  }
  const lead = (
    <>
      <span className="block font-mono text-xs wrap-anywhere">{path}</span>
      {s.configFileHint} {s.precedence}
    </>
  );
  return (
    <Section title={s.configFile} lead={lead} actions={<CopyButton text={path} label={s.copyPath} />}>
      <Problem error={error} onRetry={refetch} />
      {shown && (
        <Numbered
          box={box}
          label={w.raw}
          text={shown.text}
          marked={fault?.line}
          readOnly={sending.isPending}
          onChange={(text) => change(text === file?.text ? undefined : { text, version: shown.version })}
        />
      )}
      {fault && (
        <Notice tone="danger" title={fault.line ? w.faultAt(fault.line) : w.fault}>
          <ServerWords>{fault.message}</ServerWords>
        </Notice>
      )}
      {fault === null && <Notice tone="success" title={sending.variables?.save ? t.common.saved : w.sound} />}
      {!(isStale && sending.error && failureOf(sending.error).kind === "stale_file") && (
        <Problem error={sending.error} />
      )}
      {isStale && (
        <Notice
          tone="warning"
          title={w.stale}
          actions={
            <Button small onClick={() => change({ text: typed.text, version: file.version })}>
              {w.keepMine}
            </Button>
          }
        >
          <p>{w.staleHint}</p>
          <div className={`${CARD} overflow-hidden text-ink`}>
            <Fold start title={w.present} text={file.text} />
          </div>
        </Notice>
      )}
      {typed && (
        <div className="flex flex-wrap justify-end gap-2">
          <Button variant="quiet" onClick={() => change()}>
            {s.discard}
          </Button>
          <Button disabled={sending.isPending} onClick={() => sending.mutate({ edited: typed, save: false })}>
            {w.check}
          </Button>
          <Button
            variant="primary"
            disabled={Boolean(isStale)}
            busy={sending.isPending}
            onClick={() => sending.mutate({ edited: typed, save: true })}
          >
            {w.saveFile}
          </Button>
        </div>
      )}
    </Section>
  );
}

interface NumberedProps {
  box: RefObject<HTMLTextAreaElement | null>;
  label: string;
  text: string;
  marked?: number | null;
  readOnly: boolean;
  onChange: (text: string) => void;
}

function Numbered({ box, label, text, marked, readOnly, onChange }: NumberedProps) {
  const gutter = useRef<HTMLPreElement>(null);
  const numbers = text.split("\n").map((_, index) => `${index + 1}\n`);
  const at = marked ?? 0;
  return (
    <div className="flex h-80 overflow-hidden rounded-xl border border-edge bg-raised font-mono text-base/6 outline-accent focus-within:outline-2 md:text-[0.8125rem]/6">
      <pre
        ref={gutter}
        aria-hidden
        className="min-w-10 shrink-0 overflow-hidden bg-panel px-2 pt-2 pb-10 text-right text-muted select-none"
      >
        {numbers.slice(0, Math.max(at - 1, 0)).join("")}
        <b className="text-danger">{numbers[at - 1]}</b>
        {numbers.slice(at).join("")}
      </pre>
      <textarea
        ref={box}
        aria-label={label}
        wrap="off"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        readOnly={readOnly}
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onScroll={(event) => gutter.current?.scrollTo(0, event.currentTarget.scrollTop)}
        className="min-w-0 flex-1 resize-none px-3 py-2 outline-none"
      />
    </div>
  );
}

function goToLine(box: HTMLTextAreaElement | null, line: number) {
  if (!box) return;
  const end = box.value.split("\n", line).join("\n").length;
  box.focus();
  box.setSelectionRange(end, end);
  box.scrollTop = line * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
}
