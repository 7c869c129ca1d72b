/** The screen that starts a conversation. Nothing is stored until the first message is sent. */

import { useRef, useState } from "react";
import { refreshConversation, useStatus } from "../api/queries";
import { api } from "../api/routes";
import type { NewMessage } from "../api/types";
import { Composer } from "../composer/Composer";
import { type Choices, Pickers } from "../composer/Pickers";
import { RivalPicker, waysOf } from "../composer/Rivals";
import { WaySigns, Ways } from "../composer/Ways";
import { startBranches } from "../conversation/useBranching";
import { useText } from "../i18n";
import { Header } from "../shell/Header";
import { navigate } from "../shell/router";
import { Logo } from "../ui/Logo";

export function Home() {
  const t = useText();
  const { workspace, mode } = useStatus();
  const [chosen, setChosen] = useState<Partial<Choices>>({});
  const choices = {
    workspace,
    mode,
    model: null,
    thinking: null,
    search: false,
    plan: false,
    scratch: false,
    translate: null,
    ...chosen,
  };
  // If the message fails after the conversation was made, a second try uses the same one.
  const made = useRef<string>(undefined);
  const path = useRef("/");
  const [rivals, setRivals] = useState<string[]>([]);

  const change = (more: Partial<Choices>) => setChosen({ ...chosen, ...more });

  async function start(message: NewMessage, key: string) {
    const { id } = await (made.current
      ? api.change(made.current, choices)
      : api.create({ ...choices, auto_title: true }));
    made.current = id;
    path.current = `/c/${id}`;
    if (rivals.length && !choices.scratch) {
      const { content, attachments } = message;
      path.current = (await startBranches(id, { content, attachments, ways: waysOf(choices, rivals) }, key)).path;
    } else await api.send(id, message, key);
    void refreshConversation(id);
  }

  return (
    <>
      <Header />
      <div className="column flex min-h-0 flex-1 flex-col justify-center pb-1 md:pb-[16dvh]">
        <div className="flex flex-col items-center justify-center gap-2 overflow-hidden pb-8 text-center max-md:flex-1">
          <Logo size={44} />
          <h1 className="mt-2 text-2xl font-semibold tracking-tight">{t.home.title}</h1>
          <p className="text-balance break-keep text-muted">{t.home.lead}</p>
        </div>
        <div className="space-y-2">
          <WaySigns choices={choices} onChange={change} />
          <Composer place={{ new: choices }} send={start} onSent={() => navigate(path.current)}>
            <Pickers choices={choices} onChange={change} />
          </Composer>
          <Ways choices={choices} onChange={change}>
            {!choices.scratch && <RivalPicker rivals={rivals} onChange={setRivals} />}
          </Ways>
        </div>
      </div>
    </>
  );
}
