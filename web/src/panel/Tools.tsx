/** Every tool, with its level and its switch for this conversation. */

import { useQuery } from "@tanstack/react-query";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail } from "../api/types";
import { toolsQuery } from "../api/work";
import { lookOf } from "../conversation/tools/catalogue";
import { lookUp, useText } from "../i18n";
import { useWorkText } from "../i18n/work";
import { Problem } from "../ui/Problem";
import { CARD, Section } from "../ui/Section";
import { Loading } from "../ui/Spinner";
import { Switch } from "../ui/Switch";

const COLOURS = { safe: "text-muted", sensitive: "text-warning", dangerous: "text-danger" };

export function Tools({ detail }: { detail: ConversationDetail }) {
  const t = useText();
  const w = useWorkText();
  const { data, error, refetch } = useQuery(toolsQuery(detail.id));
  const change = useCommand(detail.id, (tools: Record<string, boolean>) => api.change(detail.id, { tools }));
  const switched = change.isPending ? change.variables : detail.tools;
  const tools = data?.items ?? [];
  return (
    <>
      <div className="p-3 empty:hidden">
        <Problem error={error} onRetry={refetch} />
        <Problem error={change.error} />
      </div>
      <div className="space-y-6 overflow-y-auto p-4">
        <p className="text-muted">{w.toolsLead}</p>
        {!data && !error && <Loading />}
        {[...new Set(tools.map(({ group }) => group))].map((group) => (
          <Section key={group} title={lookUp(w.groups, group ?? "") ?? `${group}`}>
            <ul className={`${CARD} divide-y`}>
              {tools
                .filter((tool) => tool.group === group)
                .map(({ name, description, level }) => {
                  const { icon: Icon, label } = lookOf(name, t);
                  return (
                    <li key={name} title={description} className="flex items-center gap-2.5 px-3 py-2">
                      <Icon className="text-muted" />
                      <p className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 wrap-anywhere">
                        {label}
                        {label !== name && <span className="font-mono text-xs text-muted">{name}</span>}
                      </p>
                      <span className={`shrink-0 text-xs ${COLOURS[level]}`}>{w.levels[level]}</span>
                      <Switch
                        label={name}
                        checked={lookUp(switched, name) ?? true}
                        onChange={(on) => change.mutate({ ...switched, [name]: on })}
                      />
                    </li>
                  );
                })}
            </ul>
          </Section>
        ))}
      </div>
    </>
  );
}
