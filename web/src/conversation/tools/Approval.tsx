/** Asks before an edit or a command. All of it is shown: nothing is folded or scrolled out of sight. */

import { Hand } from "lucide-react";
import { memo, useEffect, useMemo, useState } from "react";
import { useMe } from "../../api/queries";
import type { Of } from "../../api/types";
import { useText } from "../../i18n";
import { usePromptText } from "../../i18n/prompts";
import { Button } from "../../ui/Button";
import { Form } from "../../ui/Form";
import { Input } from "../../ui/Input";
import { Problem } from "../../ui/Problem";
import { Verbatim } from "../../ui/Verbatim";
import { Arguments } from "./Arguments";
import { lookOf, withPurpose } from "./catalogue";
import { Diff, DiffCounts } from "./Diff";
import { Purpose } from "./Purpose";
import { RequestCard, useAnswer } from "./RequestCard";
import { parseDiff } from "./unified";

/** The next request appears where the last one was, and the second half of a double click must not allow it. */
const ARMED_AFTER_MS = 500;

export default function Approval({
  conversationId,
  request,
}: {
  conversationId: string;
  request: Of<"approval_asked">;
}) {
  const t = useText();
  const p = usePromptText();
  const answer = useAnswer(conversationId, request);
  const [reason, setReason] = useState<string>();
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMED_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);

  const { effect } = request;
  const isMember = useMe().role === "member";
  const meaning = isMember && effect === "network" ? p.approval.memberNetwork : p.approval.meanings[effect];
  return (
    <RequestCard icon={Hand} title={p.approval.titles[effect]}>
      <Proposal request={request} />
      <fieldset disabled={!armed || answer.isPending} className="min-w-0 space-y-2.5 p-3">
        {reason === undefined ? (
          <div className="flex flex-wrap gap-2 *:max-sm:grow">
            <Button variant="primary" onClick={() => answer.mutate({ decision: "once" })}>
              {p.approval.once}
            </Button>
            {effect !== "project_settings" && (
              <Button onClick={() => answer.mutate({ decision: "always" })}>{p.approval.always[effect]}</Button>
            )}
            <Button onClick={() => setReason("")}>{p.approval.deny}…</Button>
          </div>
        ) : (
          <Form
            onSubmit={() => answer.mutate({ decision: "deny", text: reason.trim() })}
            className="flex flex-wrap justify-end gap-2"
          >
            <Input
              autoFocus
              aria-label={p.approval.reason}
              placeholder={p.approval.reason}
              value={reason}
              onChange={(event) => setReason(event.target.value)}
              className="flex-1 basis-72"
            />
            <Button type="submit" variant="primary">
              {p.approval.deny}
            </Button>
            <Button onClick={() => setReason(undefined)}>{t.common.cancel}</Button>
          </Form>
        )}
        <p className="text-xs text-muted">
          <span className={effect === "command" ? "" : "text-warning"}>{meaning}</span>{" "}
          {effect !== "project_settings" && p.approval.scope}
        </p>
        <Problem error={answer.error} />
      </fieldset>
    </RequestCard>
  );
}

const Proposal = memo(function Proposal({ request }: { request: Of<"approval_asked"> }) {
  const t = useText();
  const [args, purpose] = withPurpose(request.arguments);
  const path = args.get("path");
  const lines = useMemo(() => (request.diff ? parseDiff(request.diff, path) : null), [request.diff, path]);
  const command = request.tool === "run_command" ? args.get("command") : undefined;
  if (command !== undefined) args.delete("command");
  const heading = command ?? (lines ? path : undefined) ?? lookOf(request.tool, t).label;
  return (
    <>
      <div className="flex items-baseline gap-3 bg-panel px-3 py-2.5">
        <pre className="min-w-0 flex-1 text-code wrap-anywhere whitespace-pre-wrap">
          <Verbatim text={heading} />
        </pre>
        {lines && <DiffCounts lines={lines} />}
      </div>
      {lines ? <Diff lines={lines} /> : <Arguments values={args} />}
      {purpose && <Purpose text={purpose} className="py-2" />}
    </>
  );
});
