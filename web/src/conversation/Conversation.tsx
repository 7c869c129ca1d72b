/** The screen of one conversation. */

import { useQuery } from "@tanstack/react-query";
import { Ellipsis, PanelRight } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { failureOf } from "../api/client";
import { conversationQuery } from "../api/queries";
import type { Restored } from "../api/types";
import { Meter } from "../context/Meter";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { Header } from "../shell/Header";
import { show } from "../shell/overlays";
import { navigate, useMark } from "../shell/router";
import { Button, IconButton } from "../ui/Button";
import { onDemand } from "../ui/OnDemand";
import { Problem } from "../ui/Problem";
import { Loading } from "../ui/Spinner";
import { Controls } from "./Controls";
import { type Desk, DeskContext, type RewindPoint, type View } from "./desk";
import { Transcript } from "./Transcript";
import { useOpeningPage } from "./useTimeline";

const Panel = onDemand(() => import("../panel/Panel"));
const RewindDialog = onDemand(() => import("../changes/RewindDialog"));
const Outcome = onDemand(() => import("../changes/Outcome"));

export function Conversation({ id }: { id: string }) {
  const t = useText();
  const { data: detail, error: detailError, refetch } = useQuery(conversationQuery(id));
  const w = useLibraryText();
  const sought = useMark("message");
  const newest = useOpeningPage(id, sought);
  const [sent, setSent] = useState(0);
  const [cleared, setCleared] = useState(0);
  const [view, setView] = useState<View>();
  const [point, setPoint] = useState<RewindPoint>();
  const [outcome, setOutcome] = useState<Restored>();
  const toggle = useRef<HTMLButtonElement>(null);
  const desk = useMemo<Desk>(
    () => ({
      id,
      open: setView,
      rewindFrom: setPoint,
      report: (result) =>
        setOutcome(result.conflicts.length + result.uncertain.length + result.not_covered.length ? result : undefined),
    }),
    [id],
  );
  const error = (detail ? null : detailError) ?? newest.error;

  if (error) {
    const missing = failureOf(error).kind === "not_found";
    return (
      <>
        <Header />
        <div className="column my-auto max-w-lg! pb-20">
          <Problem
            error={error}
            onRetry={missing ? undefined : () => Promise.all([refetch(), newest.refetch()])}
            actions={
              <Button small onClick={() => navigate("/")}>
                {t.sidebar.new}
              </Button>
            }
          />
        </div>
      </>
    );
  }
  function closePanel(then = () => toggle.current?.focus()) {
    // On a narrow screen, nothing behind the panel can take the focus until it has gone.
    flushSync(() => setView(undefined));
    then();
  }
  return (
    <DeskContext value={desk}>
      <div className="relative flex min-h-0 flex-1">
        <div className={`flex min-w-0 flex-1 flex-col ${view ? "max-xl:invisible" : ""}`}>
          <Header title={detail && (detail.title || detail.name || t.sidebar.untitled)}>
            {detail && newest.data && <Meter detail={detail} />}
            <IconButton
              ref={toggle}
              icon={PanelRight}
              label={t.panel.title}
              aria-expanded={Boolean(view)}
              onClick={() => setView(view ? undefined : { tab: "files" })}
            />
            {detail && (
              <IconButton
                icon={Ellipsis}
                label={w.actions}
                aria-haspopup="menu"
                onClick={({ currentTarget: anchor }) =>
                  show({ name: "menu", conversation: { ...detail, current: id }, anchor })
                }
              />
            )}
          </Header>
          {detail && newest.data ? (
            <Transcript
              key={`${newest.data.items.at(-1)?.seq} ${sought}`}
              sought={sought}
              detail={detail}
              newest={newest.data}
              reload={newest.refetch}
              sent={sent}
              cleared={cleared}
              onUnclear={() => setCleared(0)}
            />
          ) : (
            <Loading />
          )}
          {detail && (
            <Controls
              detail={detail}
              onSent={() => setSent((count) => count + 1)}
              onClear={() => setCleared(detail.last_seq)}
            />
          )}
        </div>
        {view && detail && <Panel detail={detail} view={view} onClose={closePanel} />}
      </div>
      {point && detail && <RewindDialog detail={detail} point={point} onClose={() => setPoint(undefined)} />}
      {outcome && <Outcome result={outcome} onClose={() => setOutcome(undefined)} />}
    </DeskContext>
  );
}
