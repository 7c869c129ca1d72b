/** Pinning a message, so that the model is sent it word for word whatever is compacted. */

import { Pin } from "lucide-react";
import { createContext, use } from "react";
import { useText } from "../i18n";
import { IconButton } from "../ui/Button";
import { Branching } from "./useBranching";

export const Pins = createContext({ pins: {} as Record<number, boolean>, setPin(_seq: number, _pinned: boolean) {} });

/** Out of sight until its message is pointed at, where there is something to point with. */
export const ON_HOVER = "pointer-fine:not-group-hover:not-group-has-focus-visible:opacity-0";

export function PinButton({ seq, shy, className = "" }: { seq: number; shy?: boolean; className?: string }) {
  const t = useText();
  const { pins, setPin } = use(Pins);
  const canBranch = use(Branching);
  const pinned = Boolean(pins[seq]);
  if (!canBranch) return null;
  return (
    <IconButton
      icon={Pin}
      label={pinned ? t.context.unpin : t.context.pin}
      title={pinned ? t.context.unpin : t.context.pinHint}
      onClick={() => setPin(seq, !pinned)}
      className={`${pinned ? "*:fill-current *:text-accent" : shy ? ON_HOVER : ""} ${className}`}
    />
  );
}
