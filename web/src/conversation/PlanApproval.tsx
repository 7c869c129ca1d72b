/** Below a plan: carry it out, as it is or with changes, or have it worked on further. */

import { ClipboardList } from "lucide-react";
import { useState } from "react";
import { useCommand } from "../api/queries";
import { api } from "../api/routes";
import { focusComposer } from "../composer/Composer";
import { newKey } from "../composer/draft";
import { useText } from "../i18n";
import { usePromptText } from "../i18n/prompts";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Input } from "../ui/Input";
import { Problem } from "../ui/Problem";
import { RequestCard } from "./tools/RequestCard";

export default function PlanApproval({ id }: { id: string }) {
  const t = useText();
  const p = usePromptText();
  const [way, setWay] = useState<"amend" | "keep">();
  const [text, setText] = useState("");
  const answer = useCommand(id, async (content: string) => {
    await (way === "keep" ? api.send(id, { content }, newKey()) : api.approvePlan(id, content));
    focusComposer();
  });
  return (
    <RequestCard icon={ClipboardList} title={p.plan.ready}>
      <fieldset disabled={answer.isPending} className="min-w-0 space-y-2.5 p-3">
        {way ? (
          <Form onSubmit={() => answer.mutate(text.trim())} className="flex flex-wrap justify-end gap-2">
            <Input
              autoFocus
              aria-label={p.plan.different}
              placeholder={p.plan.different}
              value={text}
              onChange={(event) => setText(event.target.value)}
              className="flex-1 basis-72"
            />
            <Button type="submit" variant="primary" disabled={!text.trim()}>
              {p.plan[way]}
            </Button>
            <Button onClick={() => setWay(undefined)}>{t.common.cancel}</Button>
          </Form>
        ) : (
          <div className="flex flex-wrap gap-2 *:max-sm:grow">
            <Button variant="primary" onClick={() => answer.mutate("")}>
              {p.plan.approve}
            </Button>
            <Button onClick={() => setWay("amend")}>{p.plan.amend}…</Button>
            <Button onClick={() => setWay("keep")}>{p.plan.keep}…</Button>
          </div>
        )}
        <Problem error={answer.error} />
      </fieldset>
    </RequestCard>
  );
}
