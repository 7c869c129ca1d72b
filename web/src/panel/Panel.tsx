/** Beside the conversation, or over it on a narrow screen: its changes, files, project, tools and jobs. */

import { X } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef } from "react";
import type { ConversationDetail } from "../api/types";
import { Changes } from "../changes/Changes";
import { focusComposer } from "../composer/Composer";
import { appendToDraft } from "../composer/draft";
import { mention } from "../composer/syntax";
import { TABS, useDesk, type View } from "../conversation/desk";
import { useText } from "../i18n";
import { useWorkText } from "../i18n/work";
import { IconButton } from "../ui/Button";
import { Jobs } from "./Jobs";
import { Project } from "./Project";
import { Tools } from "./Tools";
import { Tree } from "./Tree";
import { Viewer } from "./Viewer";

interface Props {
  detail: ConversationDetail;
  view: View;
  /** `then` moves the focus, once the panel has gone. */
  onClose: (then?: () => void) => void;
}

export default function Panel({ detail, view, onClose }: Props) {
  const t = useText();
  const w = useWorkText();
  const id = useId();
  const { open } = useDesk();
  const panel = useRef<HTMLElement>(null);
  const { tab, scope, path } = view;
  // Whatever opened it, the keyboard carries on in it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: `view` is the signal
  useEffect(() => {
    const focused = document.activeElement;
    if (!panel.current?.contains(focused) || focused?.role === "tab")
      panel.current?.querySelector<HTMLElement>("[role=tab][aria-selected=true]")?.focus();
  }, [view]);

  function moveAmongTabs({ key }: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && TABS.at((TABS.indexOf(tab) + step) % TABS.length);
    if (next) open({ tab: next, scope });
  }
  function onMention(path: string) {
    appendToDraft(detail.id, mention(path, false));
    const covers = panel.current && getComputedStyle(panel.current).position === "absolute";
    if (covers) onClose(focusComposer);
    else focusComposer();
  }
  return (
    <aside
      ref={panel}
      aria-label={w.panel}
      onKeyDown={({ key, target }) => key === "Escape" && !(target as Element).closest("dialog") && onClose()}
      className="flex min-w-0 flex-col bg-page max-xl:absolute max-xl:inset-0 xl:w-[48%] xl:max-w-4xl xl:border-l"
    >
      <div className="flex h-13 shrink-0 items-center border-b px-2">
        <div role="tablist" aria-label={w.panel} onKeyDown={moveAmongTabs} className="flex h-full flex-1">
          {TABS.map((each) => (
            <button
              key={each}
              type="button"
              role="tab"
              aria-selected={each === tab}
              aria-controls={id}
              tabIndex={each === tab ? 0 : -1}
              onClick={() => open({ tab: each, scope })}
              className="-mb-px border-b-2 border-transparent px-2.5 text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
            >
              {w.tabs[each]}
            </button>
          ))}
        </div>
        <IconButton icon={X} label={t.common.close} onClick={() => onClose()} />
      </div>
      <div id={id} role="tabpanel" aria-label={w.tabs[tab]} className="relative flex min-h-0 flex-1 flex-col">
        {tab === "changes" && <Changes detail={detail} view={view} />}
        {tab === "files" && <Tree detail={detail} viewed={path} onMention={onMention} />}
        {tab === "files" && path && <Viewer key={path} path={path} onMention={onMention} />}
        {tab === "project" && <Project detail={detail} />}
        {tab === "tools" && <Tools detail={detail} />}
        {tab === "jobs" && <Jobs />}
      </div>
    </aside>
  );
}
