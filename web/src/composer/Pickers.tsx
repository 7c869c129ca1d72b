/** Where a conversation works, what it may do, and with which model. */

import { Eye, Folder, Hand, Scale, Zap } from "lucide-react";
import { useState } from "react";
import { useMe, useStatus } from "../api/queries";
import type { ConversationInfo, Mode } from "../api/types";
import { useText } from "../i18n";
import { Button } from "../ui/Button";
import { onDemand } from "../ui/OnDemand";
import { Options } from "../ui/Options";
import { Popover } from "../ui/Popover";
import { type ModelChoices, ModelPicker } from "./ModelPicker";

const WorkspaceDialog = onDemand(() => import("./WorkspaceDialog"));
const MODE_ICONS = { safe: Eye, ask: Hand, balanced: Scale, full: Zap };

export type Choices = Pick<ConversationInfo, "workspace" | "mode" | "plan" | "scratch" | "translate"> & ModelChoices;

interface Picker<T> {
  value: T;
  onChoose: (value: T) => void;
}

export function Pickers({ choices, onChange }: { choices: Choices; onChange: (change: Partial<Choices>) => void }) {
  return (
    <>
      <WorkspacePicker value={choices.workspace} onChoose={(workspace) => onChange({ workspace })} />
      <ModePicker value={choices.mode} onChoose={(mode) => onChange({ mode })} />
      <ModelPicker choices={choices} onChange={onChange} />
    </>
  );
}

function WorkspacePicker({ value, onChoose }: Picker<string>) {
  const label = `${useText().workspace.label}: ${value}`;
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        small
        variant="quiet"
        icon={Folder}
        aria-label={label}
        aria-haspopup="dialog"
        title={label}
        onClick={() => setOpen(true)}
        className="max-w-[28%] sm:max-w-[36%] min-w-0 shrink-0"
      >
        <span className="truncate max-sm:sr-only">{value.split(/[\\/]/).findLast(Boolean) ?? value}</span>
      </Button>
      {open && <WorkspaceDialog start={value} onChoose={onChoose} onClose={() => setOpen(false)} />}
    </>
  );
}

function ModePicker({ value, onChoose }: Picker<Mode>) {
  const t = useText();
  const sandbox = useStatus().sandbox.kind;
  const isMember = useMe().role === "member";
  const options = (Object.keys(MODE_ICONS) as Mode[]).map((mode) => ({
    value: mode,
    icon: MODE_ICONS[mode],
    label: t.mode.names[mode],
    description: mode === "balanced" && !sandbox && !isMember ? t.mode.balancedUnconfined : t.mode.meanings[mode],
  }));
  return (
    <Popover icon={MODE_ICONS[value]} label={t.mode.label} value={t.mode.names[value]} className="shrink-0">
      {(close) => (
        <>
          <Options
            label={t.mode.label}
            options={options}
            value={value}
            onChoose={(mode) => {
              onChoose(mode);
              close();
            }}
          />
          {!sandbox && (
            <p className="mt-1.5 border-t px-2.5 pt-2.5 pb-1.5 text-xs text-warning">
              {isMember ? t.sandbox.noCommands : t.mode.unconfined}
            </p>
          )}
        </>
      )}
    </Popover>
  );
}
