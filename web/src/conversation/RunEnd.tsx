/** Runs that did not reach their end, each with its way on. */

import { CircleAlert, CircleStop, Play } from "lucide-react";
import { useState } from "react";
import { useCommand, useIsAdmin } from "../api/queries";
import { api } from "../api/routes";
import type { ConversationDetail, Of } from "../api/types";
import { explain, useText } from "../i18n";
import { navigate } from "../shell/router";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { onDemand } from "../ui/OnDemand";
import { Problem } from "../ui/Problem";
import { ServerWords } from "../ui/ServerWords";

const RaiseBudget = onDemand(() => import("./RaiseBudget"));

/** The page of Settings on which each kind of error is put right. */
const FIXED_ON = [
  ["providers", /^(no_provider|provider_(auth|quota|rate_limit|unreachable|not_found|bad_reply))$/],
  ["models", /^(unpriced|too_long|provider_overflow)$/],
  ["budgets", /^(day|month)_budget$/],
  ["network", /^provider_timeout$/],
] as const;

export function RunEnd({ event, latestOf }: { event: Of<"run_status">; latestOf?: ConversationDetail }) {
  const t = useText();
  if (event.status === "cancelled") {
    return (
      <p className="flex items-center gap-2 text-muted">
        <CircleStop />
        {t.conversation.stopped}
      </p>
    );
  }
  const error = event.error ?? { kind: "internal", message: "" };
  if (!latestOf || latestOf.status || !event.run_id) {
    // The conversation has moved on, so this is a record and no longer an alarm.
    return (
      <div className="flex gap-2 text-muted">
        <CircleAlert className="mt-0.5 text-danger" />
        <div className="min-w-0 space-y-0.5 wrap-anywhere">
          <p>{explain(t, error.kind)[0]}</p>
          <ServerWords>{error.message}</ServerWords>
        </div>
      </div>
    );
  }
  return <Failed id={latestOf.id} runId={event.run_id} error={error} />;
}

interface RunProps {
  id: string;
  runId: string;
}

function Failed({ id, runId, error }: RunProps & { error: { kind: string } }) {
  const t = useText();
  const [raising, setRaising] = useState(false);
  const isAdmin = useIsAdmin();
  const page = isAdmin && FIXED_ON.find(([, kinds]) => kinds.test(error.kind))?.[0];
  const retry = useCommand(id, () => api.continue(runId));
  const actions = (
    <>
      <Button small busy={retry.isPending} onClick={() => retry.mutate()}>
        {error.kind === "budget"
          ? t.budget.again
          : error.kind.endsWith("_budget")
            ? t.conversation.continue
            : t.common.tryAgain}
      </Button>
      {error.kind === "budget" && (
        <Button small aria-haspopup="dialog" onClick={() => setRaising(true)}>
          {t.budget.raise}
        </Button>
      )}
      {error.kind === "no_credit" && (
        <Button small variant="primary" onClick={() => navigate("/dashboard/wallet")}>
          {t.budget.openWallet}
        </Button>
      )}
      {error.kind === "key_budget" && (
        <Button small onClick={() => navigate(isAdmin ? "/settings/keys" : "/dashboard/keys")}>
          {t.budget.openKeys}
        </Button>
      )}
      {page && (
        <Button small onClick={() => navigate(`/settings/${page}`)}>
          {t.settings.open[page]}
        </Button>
      )}
    </>
  );
  return (
    <>
      <Problem error={error} actions={actions} />
      <Problem error={retry.error} />
      {raising && <RaiseBudget runId={runId} onClose={() => setRaising(false)} />}
    </>
  );
}

export function Interrupted({ id, runId }: RunProps) {
  const t = useText();
  const command = useCommand(id, (action: "continue" | "cancel") => api[action](runId));
  const actions = (
    <>
      <Button
        small
        variant="primary"
        icon={Play}
        disabled={command.isPending}
        onClick={() => command.mutate("continue")}
      >
        {t.conversation.continue}
      </Button>
      <Button small disabled={command.isPending} onClick={() => command.mutate("cancel")}>
        {t.conversation.abandon}
      </Button>
    </>
  );
  return (
    <>
      <Notice tone="warning" title={t.conversation.interrupted} actions={actions}>
        {t.conversation.interruptedHint}
      </Notice>
      <Problem error={command.error} />
    </>
  );
}
