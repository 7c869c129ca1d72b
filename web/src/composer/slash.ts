/** Runs a slash command, and does what its reply asks of the screen. */

import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { refreshConversation, refreshFiles, refreshJobs } from "../api/queries";
import { api } from "../api/routes";
import type { NewCommand, SlashReply } from "../api/types";
import { useText } from "../i18n";
import { navigate } from "../shell/router";
import { offerDraft } from "./draft";

/** The conversation that a composer belongs to, or the settings of the one that it would start. */
export type Place = Pick<NewCommand, "conversation_id" | "new">;

export const draftIdOf = (place: Place) => place.conversation_id ?? "new";

/** A reply that leads to another screen is shown there. */
let carried: { to: string; reply: SlashReply } | undefined;

export function useSlash(place: Place, onRun: (line: string) => void, onClear?: () => void) {
  const t = useText();
  const here = draftIdOf(place);
  const [reply, setReply] = useState(carried?.to === here ? carried.reply : undefined);
  useEffect(() => {
    carried = undefined;
  }, []);
  const command = useMutation({
    mutationFn: (line: string) => api.command({ ...place, line, language: t.language }),
    onSuccess({ conversation_id: id, draft, prompt_id }, line) {
      onRun(line);
      if (draft && !prompt_id) offerDraft(id ?? here, draft);
      if (!id) return;
      for (const refresh of [refreshConversation, refreshFiles, refreshJobs]) void refresh(id);
    },
  });

  function show(given: SlashReply) {
    const quit = given.action === "quit";
    const reply = quit ? { ...given, text: t.composer.left } : given;
    const to = quit ? "new" : (reply.conversation_id ?? here);
    if (reply.action === "clear") onClear?.();
    if (to === here) return setReply(reply);
    carried = { to, reply };
    navigate(quit ? "/" : `/c/${to}`);
  }
  function dismiss() {
    setReply(undefined);
    if (command.isError) command.reset();
  }
  const hasContent = reply && (reply.text || reply.rows.length || reply.verbatim || reply.diff || reply.choices.length);
  return {
    reply: hasContent ? reply : undefined,
    error: command.error,
    isPending: command.isPending,
    run: (line: string) => command.mutate(line, { onSuccess: show }),
    dismiss,
  };
}
