/** Holds the changes to the server's settings until they are saved, across its pages. Only those are sent. */

import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { settingsQuery, statusQuery } from "../api/queries";
import { settingsApi, useChange, WATCH_MS } from "../api/settings";
import type { Setting, Settings } from "../api/types";
import { useText } from "../i18n";
import { type SettingName, useSettingsText } from "../i18n/settings";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";

/** What was typed, and what it means: null to reset the setting, and NaN if it should be a number and is none. */
interface Edit {
  text: string;
  value: Setting["value"];
}

interface Editing {
  settings: Settings;
  edits: Partial<Record<SettingName, Edit>>;
  edit: (name: SettingName, edit?: Edit) => void;
  save: () => void;
}

const EditingContext = createContext<Editing | null>(null);
export const useEditing = () => use(EditingContext) as Editing;

const SAVED_SHOWN_MS = 2500;

/** Changes outlast a visit to another screen. */
let kept: Editing["edits"] = {};

export function Editor({ children }: { children: ReactNode }) {
  const watched = { staleTime: 0, refetchInterval: WATCH_MS };
  const { data, error, refetch } = useQuery({ ...settingsQuery, ...watched });
  // The header reports a broken file, and learns of it from the status.
  useQuery({ ...statusQuery, ...watched, notifyOnChangeProps: [] });
  if (data) return <Changes settings={data}>{children}</Changes>;
  return error ? <Problem error={error} onRetry={refetch} /> : <Loading />;
}

function Changes({ settings, children }: { settings: Settings; children: ReactNode }) {
  const t = useText();
  const s = useSettingsText();
  const [edits, setEdits] = useState(kept);
  const changes = Object.entries(edits) as [SettingName, Edit][];
  const invalid = changes.find(([, { value }]) => Number.isNaN(value))?.[0];
  const saving = useChange(settingsApi.change);
  const { isSuccess, reset } = saving;
  const dirty = changes.length > 0;

  useEffect(() => {
    kept = edits;
  }, [edits]);
  useEffect(() => {
    const timer = isSuccess ? setTimeout(reset, SAVED_SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isSuccess, reset]);
  useEffect(() => {
    const warn = (event: Event) => dirty && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [dirty]);

  function edit(name: SettingName, change?: Edit) {
    const { [name]: _, ...others } = edits;
    setEdits(change ? { ...others, [name]: change } : others);
    if (!saving.isPending) reset();
  }
  function save() {
    if (!dirty || invalid || saving.isPending) return;
    // What was typed while the request was on its way is still to be saved.
    const unsent = ([name, change]: [string, Edit]) => change !== edits[name as SettingName];
    saving.mutate(Object.fromEntries(changes.map(([name, { value }]) => [name, value])), {
      onSuccess: () => setEdits((now) => Object.fromEntries(Object.entries(now).filter(unsent))),
    });
  }
  function discard() {
    setEdits({});
    reset();
  }

  return (
    <EditingContext value={{ settings, edits, edit, save }}>
      {children}
      {(dirty || isSuccess) && (
        <div className="sticky bottom-4 mt-auto space-y-2 rounded-xl border border-edge bg-raised p-2 shadow-float">
          <Problem error={saving.error} />
          <div className="flex min-h-9 items-center gap-2 pl-2">
            <p role="status" className={`flex flex-1 items-center gap-2 ${invalid ? "text-danger" : ""}`}>
              {!dirty && <Check className="text-success" />}
              {invalid ? s.notANumber(s.fields[invalid][0]) : dirty ? s.unsaved(changes.length) : t.common.saved}
            </p>
            {dirty && (
              <>
                <Button variant="quiet" onClick={discard}>
                  {s.discard}
                </Button>
                <Button variant="primary" disabled={Boolean(invalid)} busy={saving.isPending} onClick={save}>
                  {t.common.save}
                </Button>
              </>
            )}
          </div>
        </div>
      )}
    </EditingContext>
  );
}
