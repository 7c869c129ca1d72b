/** Continues a run that its budget stopped, under limits that the user gives. */

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import type { RunInfo } from "../api/types";
import { useText } from "../i18n";
import { MICRO_PER_DOLLAR, parseNumber, whole } from "../i18n/figures";
import { usePromptText } from "../i18n/prompts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Field } from "../ui/Input";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";

export default function RaiseBudget({ runId, onClose }: { runId: string; onClose: () => void }) {
  const p = usePromptText();
  const run = useQuery({ queryKey: ["run", runId], queryFn: () => api.run(runId), gcTime: 0 });
  return (
    <Dialog title={p.budget.title} onClose={onClose}>
      {run.data ? <Limits run={run.data} onClose={onClose} /> : run.isPending && <Loading />}
      <Problem error={run.error} onRetry={run.refetch} />
    </Dialog>
  );
}

function Limits({ run, onClose }: { run: RunInfo; onClose: () => void }) {
  const t = useText();
  const p = usePromptText();
  const dollarCap = run.micro_cap === null ? null : run.micro_cap / MICRO_PER_DOLLAR;
  const [tokens, setTokens] = useState(whole(run.token_cap * (dollarCap === null ? 2 : 1)));
  const [dollars, setDollars] = useState(dollarCap === null ? "" : `${dollarCap * 2}`);
  const caps = { token_cap: parseNumber(tokens), dollar_cap: dollarCap === null ? null : parseNumber(dollars) };
  const valid = Number.isInteger(caps.token_cap) && caps.token_cap > 0 && (caps.dollar_cap ?? 1) > 0;
  const raised = caps.token_cap > run.token_cap || (caps.dollar_cap ?? 0) > (dollarCap ?? 0);
  const raise = useCommand(run.conversation_id, () => api.continue(run.id, caps));
  return (
    <Form onSubmit={() => raise.mutate(undefined, { onSuccess: onClose })} className="space-y-4">
      <Field
        autoFocus
        label={p.budget.tokens}
        hint={p.budget.tokensUsed(whole(run.tokens_spent), whole(run.token_cap))}
        value={tokens}
        onChange={(event) => setTokens(event.target.value)}
      />
      {dollarCap !== null && (
        <Field
          label={p.budget.dollars}
          hint={p.budget.dollarsNow(dollarCap)}
          inputMode="decimal"
          value={dollars}
          onChange={(event) => setDollars(event.target.value)}
        />
      )}
      {!(valid && raised) && <p className="text-warning">{p.budget.mustRise}</p>}
      <Problem error={raise.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>{t.common.cancel}</Button>
        <Button type="submit" variant="primary" disabled={!(valid && raised)} busy={raise.isPending}>
          {p.budget.raiseAndContinue}
        </Button>
      </div>
    </Form>
  );
}
