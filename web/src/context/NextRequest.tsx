/** The index's hints, and exactly what the model would be sent with the draft. */

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail, Preview } from "../api/types";
import { workApi } from "../api/work";
import { draftOf } from "../composer/draft";
import { useContextText } from "../i18n/context";
import { whole } from "../i18n/figures";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { Problem } from "../ui/Problem";
import { CARD } from "../ui/Section";
import { Switch } from "../ui/Switch";

export function NextRequest({ detail: { id, code_hints, last_seq } }: { detail: ConversationDetail }) {
  const c = useContextText();
  const [asked, setAsked] = useState(false);
  const hints = useCommand(id, (code_hints: boolean) => api.change(id, { code_hints }));
  const preview = useQuery({
    queryKey: ["preview", id, last_seq],
    queryFn: () => workApi.preview(id, draftOf(id)),
    enabled: asked,
    gcTime: 0,
  });
  return (
    <section aria-label={c.next} className="space-y-3">
      <h3 className="font-semibold">{c.next}</h3>
      <div className="flex items-center gap-4">
        <p className="flex-1">
          {c.hints}
          <span className="block text-xs text-muted">{c.hintsHint}</span>
        </p>
        <Switch label={c.hints} checked={hints.isPending ? hints.variables : code_hints} onChange={hints.mutate} />
      </div>
      <div className="flex items-center gap-4">
        <p className="flex-1 text-xs text-muted">{draftOf(id).trim() ? c.previewHint : c.noDraft}</p>
        <Button busy={preview.isFetching} onClick={() => (asked ? preview.refetch() : setAsked(true))}>
          {c.preview}
        </Button>
      </div>
      <Problem error={hints.error ?? preview.error} />
      {preview.data && <Request preview={preview.data} />}
    </section>
  );
}

function Request({ preview: { system, tools, messages, tokens } }: { preview: Preview }) {
  const c = useContextText();
  const earlier = messages.slice(0, -1).map(({ role, text }) => `── ${role} ──\n${text}`);
  return (
    <div className={`${CARD} divide-y overflow-hidden`}>
      <p className="px-3 py-2 font-medium">≈ {c.tokens(whole(tokens))}</p>
      <Fold title={c.shares.system} text={system} />
      <Fold title={`${c.shares.tools} (${tools.length})`} text={JSON.stringify(tools, null, 2)} />
      {earlier.length > 0 && <Fold title={`${c.earlier} (${earlier.length})`} text={earlier.join("\n\n")} />}
      <Fold start title={c.withAdded} text={messages.at(-1)?.text ?? ""} />
    </div>
  );
}
