import type { ConversationDetail, Of } from "../../api/types";
import { onDemand } from "../../ui/OnDemand";
import { isGoing } from "../run";
import type { ReplyEntry } from "../timeline";
import { ToolCard } from "./ToolCard";

const Approval = onDemand(() => import("./Approval"));
const Question = onDemand(() => import("./Question"));

interface Props {
  call: Of<"tool_call">;
  reply: ReplyEntry;
  latestOf?: ConversationDetail;
}

/** A tool call: the request that it waits on if there is one, and otherwise its card. */
export function Call({ call, reply, latestOf: detail }: Props) {
  const result = reply.results[call.id];
  if (result || !detail) return <ToolCard call={call} result={result} state={result?.outcome ?? "abandoned"} />;

  const request = isGoing(detail) ? detail.requests.find(({ call_id }) => call_id === call.id) : undefined;
  if (request?.type === "approval_asked") return <Approval conversationId={detail.id} request={request} />;
  if (request) return <Question conversationId={detail.id} request={request} />;

  // The stream is ahead of the detail, which may not have heard of this run yet.
  const unheard = !detail.status && detail.last_seq < (reply.message?.seq ?? 0);
  if (!unheard && !(isGoing(detail) && detail.run_id === reply.message?.run_id)) {
    return <ToolCard call={call} state="abandoned" />;
  }
  const next = reply.parts.find((part) => part.type === "tool_call" && !reply.results[part.id]);
  const running = reply.started.includes(call.id) || (call === next && detail.status !== "waiting");
  return <ToolCard call={call} state={running ? "running" : "pending"} printed={reply.printed?.[call.id]} />;
}
