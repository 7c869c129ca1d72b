import type { ReactNode } from "react";
import { useText } from "../i18n";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Form } from "./Form";
import { Problem } from "./Problem";

interface Props {
  title: string;
  save: { mutate: (input: undefined, then: { onSuccess: () => void }) => void; isPending: boolean; error: unknown };
  ready: boolean;
  /** The button's name, if it does more than save. */
  action?: string;
  onClose: () => void;
  children: ReactNode;
}

/** A form that closes once it has been saved. */
export function FormDialog({ title, save, ready, action, onClose, children }: Props) {
  const t = useText();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={() => save.mutate(undefined, { onSuccess: onClose })} className="space-y-4">
        {children}
        <Problem error={save.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button type="submit" variant="primary" disabled={!ready} busy={save.isPending}>
            {action ?? t.common.save}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
