/** The model for the next message, how hard it thinks, and whether it may search. */

import { useQuery } from "@tanstack/react-query";
import { Box, Brain, Globe } from "lucide-react";
import { modelsQuery, useStatus } from "../api/queries";
import type { ConversationInfo, Thinking } from "../api/types";
import { useText } from "../i18n";
import { AdminLink } from "../shell/AdminLink";
import { Popover } from "../ui/Popover";
import { Problem } from "../ui/Problem";
import { Segmented } from "../ui/Segmented";
import { Loading } from "../ui/Spinner";
import { Switch } from "../ui/Switch";
import { ModelList } from "./ModelList";

export const THINKING: ("default" | Thinking)[] = ["default", "off", "low", "medium", "high", "max"];

export type ModelChoices = Pick<ConversationInfo, "model" | "thinking" | "search">;

interface Props {
  choices: ModelChoices;
  onChange: (change: Partial<ModelChoices>) => void;
}

export function ModelPicker({ choices, onChange }: Props) {
  const t = useText();
  const status = useStatus();
  const { thinking, search } = choices;
  const model = choices.model ?? status.model ?? t.model.label;
  const level = thinking && t.thinking.levels[thinking];
  const told = [model, level && t.details.thinking(level), search && t.search.label].filter(Boolean).join(", ");
  const face = (
    <>
      <Box className={level || search ? "max-sm:hidden" : ""} />
      <span className="truncate">{model}</span>
      {level && (
        <span className="flex shrink-0 items-center gap-1 text-accent">
          <Brain className="size-3.5!" />
          <span className="max-sm:hidden">{level}</span>
        </span>
      )}
      {search && <Globe className="size-3.5! text-accent" />}
    </>
  );
  return (
    <Popover label={t.model.label} value={told} face={face} className="max-w-80 min-w-0">
      {(close) => <Panel choices={choices} onChange={onChange} close={close} />}
    </Popover>
  );
}

function Panel({ choices: { model, thinking, search }, onChange, close }: Props & { close: () => void }) {
  const t = useText();
  const status = useStatus();
  const models = useQuery(modelsQuery);
  const known = models.data?.items ?? [];
  const infoOf = (name: string | null) => known.find((each) => (name ? each.reference === name : each.is_default));
  function choose(name: string) {
    const cannotSearch = search && infoOf(name)?.search === false;
    onChange({ model: name || null, ...(cannotSearch && { search: false }) });
    close();
  }
  return (
    <>
      <ModelList
        models={known.map(({ reference }) => reference)}
        noteOn={(name) => infoOf(name)?.providers.join(", ")}
        defaultLabel={t.model.default(status.model ?? "?")}
        value={model ?? ""}
        onChoose={choose}
      />
      <AdminLink
        href="/settings/providers"
        className="block rounded-lg px-2.5 py-1.5 text-[0.8125rem] text-accent -outline-offset-2 hover:bg-hover"
      >
        {t.model.manage}
      </AdminLink>
      {models.isPending && <Loading />}
      <Problem error={models.error} onRetry={models.refetch} />
      <div className="mt-1.5 space-y-1.5 border-t px-1 pt-2.5 pb-1">
        <p className="px-1.5 text-xs text-muted">{t.thinking.label}</p>
        <Segmented
          fill
          label={t.thinking.label}
          options={THINKING}
          names={t.thinking.levels}
          value={thinking ?? "default"}
          onChange={(level) => onChange({ thinking: level === "default" ? null : level })}
        />
        {(search || infoOf(model)?.search) && (
          <div className="flex items-center gap-3 px-1.5 pt-1.5">
            <p className="flex-1">
              {t.search.label}
              <span className="block text-xs text-muted">
                {infoOf(model)?.search === false ? t.search.unavailable : t.search.hint}
              </span>
            </p>
            <Switch label={t.search.label} checked={search} onChange={(on) => onChange({ search: on })} />
          </div>
        )}
      </div>
    </>
  );
}
