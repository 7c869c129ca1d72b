/** What the project brings to a conversation: its roots, its rules and its own settings. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { cache, projectQuery } from "../api/queries";
import type { ConversationDetail, Project as ProjectInfo } from "../api/types";
import { workApi } from "../api/work";
import { useWorkText } from "../i18n/work";
import { Button } from "../ui/Button";
import { Exact, Fold } from "../ui/Fold";
import { Problem } from "../ui/Problem";
import { CARD, Section, Tag } from "../ui/Section";
import { Roots } from "./Roots";

export function Project({ detail }: { detail: ConversationDetail }) {
  const w = useWorkText();
  const { data, error, refetch } = useQuery(projectQuery(detail.id));
  const settings = data && (
    <Section title={w.settings[0]} lead={w.settings[1]}>
      {data.settings ? (
        <Trust id={detail.id} settings={data.settings} />
      ) : (
        <p className="text-xs text-muted">{w.noSettings}</p>
      )}
    </Section>
  );
  return (
    <div className="space-y-7 overflow-y-auto p-4">
      <Problem error={error} onRetry={refetch} />
      {data?.settings && settings}
      <Roots detail={detail} />
      {data && (
        <Section title={w.rules[0]} lead={w.rules[1]}>
          {data.rules.length ? (
            <div className={`${CARD} divide-y overflow-hidden`}>
              {data.rules.map(({ name, text, is_cut }) => (
                <Fold
                  key={name}
                  title={
                    <>
                      {name} {is_cut && <Tag>{w.cut}</Tag>}
                    </>
                  }
                  text={text}
                />
              ))}
            </div>
          ) : (
            <p className="text-xs text-muted">{w.noRules}</p>
          )}
        </Section>
      )}
      {!data?.settings && settings}
    </div>
  );
}

/** Trust is given to the content that is on the screen, and to no other. */
function Trust({ id, settings }: { id: string; settings: NonNullable<ProjectInfo["settings"]> }) {
  const w = useWorkText();
  const { path, text, digest, trusted, problem } = settings;
  const change = useMutation({
    mutationFn: () => (trusted ? workApi.distrust(id) : workApi.trust(id, digest)),
    onSettled: () => cache.invalidateQueries(projectQuery(id)),
  });
  return (
    <>
      <div className={`${CARD} divide-y overflow-hidden`}>
        <p className="px-3 py-2 font-mono text-xs wrap-anywhere">{path}</p>
        <Exact text={text.replaceAll("\r\n", "\n")} />
        <div className="flex items-center gap-3 px-3 py-2">
          <p className={`flex-1 wrap-anywhere ${problem ? "text-danger" : trusted ? "text-success" : "text-warning"}`}>
            {problem || (trusted ? w.trusted : w.untrusted)}
          </p>
          {(trusted || !problem) && (
            <Button
              small
              variant={trusted ? "secondary" : "primary"}
              busy={change.isPending}
              onClick={() => change.mutate()}
            >
              {trusted ? w.distrust : w.trust}
            </Button>
          )}
        </div>
      </div>
      <Problem error={change.error} />
    </>
  );
}
