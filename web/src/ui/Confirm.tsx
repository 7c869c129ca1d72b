import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useProfile } from "../api/profile";
import { useText } from "../i18n";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Problem } from "./Problem";

interface Props {
  title: string;
  action: string;
  run: () => Promise<unknown>;
  onClose: () => void;
  /** It acts at once for a user who has switched confirmations off. Never for money, users or keys. */
  skippable?: boolean;
  children: ReactNode;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, action, run, onClose, skippable, children }: Props) {
  const t = useText();
  const [failed, setFailed] = useState(false);
  const doing = useMutation({ mutationFn: run, onSuccess: onClose, onError: () => setFailed(true) });
  const { confirmations } = useProfile();
  const skipping = useRef(skippable && !confirmations);
  useEffect(() => {
    if (skipping.current) doing.mutate();
    skipping.current = false;
  }, [doing.mutate]);
  // If it fails, the dialog comes after all, with the reason.
  if (skippable && !confirmations && !failed) return null;
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="space-y-4">
        <p className="text-muted">{children}</p>
        <Problem error={doing.error} />
        <div className="flex justify-end gap-2">
          <Button data-autofocus onClick={onClose}>
            {t.common.cancel}
          </Button>
          <Button busy={doing.isPending} onClick={() => doing.mutate()} className="text-danger!">
            {action}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
