import { memo } from "react";
import type { ConversationDetail } from "../api/types";
import { Note } from "./Note";
import { Reply } from "./Reply";
import { RunEnd } from "./RunEnd";
import type { Entry } from "./timeline";
import { UserMessage } from "./UserMessage";

interface Props {
  entry: Entry;
  /** Only the latest entry depends on the state of the conversation, so only it is given that. */
  latestOf?: ConversationDetail;
  /** Not even a note comes after it. */
  newest: boolean;
}

export const Item = memo(function Item({ entry, latestOf, newest }: Props) {
  switch (entry.kind) {
    case "user":
      return <UserMessage message={entry} />;
    case "reply":
      return <Reply reply={entry} latestOf={latestOf} />;
    case "note":
      return <Note event={entry.event} newest={newest} />;
    case "end":
      return <RunEnd event={entry.event} latestOf={latestOf} />;
  }
});
