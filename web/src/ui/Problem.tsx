import type { ReactNode } from "react";
import { failureOf } from "../api/client";
import { cache, meQuery } from "../api/queries";
import { explain, useText } from "../i18n";
import { Button } from "./Button";
import { Notice } from "./Notice";
import { ServerWords } from "./ServerWords";

/** Errors whose way out is closed to a member. */
const FOR_ADMINS =
  /^(internal|storage|bad_settings|no_provider|unpriced|(day|month)_budget|provider_(auth|quota|unreachable|not_found|bad_reply))$/;

interface Props {
  /** Nothing is shown if there is none. */
  error: unknown;
  onRetry?: () => void;
  actions?: ReactNode;
}

/** An error: what happened and the way out in the user's language, then the server's own words. */
export function Problem({ error, onRetry, actions }: Props) {
  const t = useText();
  const isMember = cache.getQueryData(meQuery.queryKey)?.role === "member";
  if (!error) return null;
  const { kind, message } = failureOf(error);
  const [headline, wayOut] = explain(t, kind);
  return (
    <Notice
      tone="danger"
      title={headline}
      actions={
        <>
          {onRetry && (
            <Button small onClick={() => onRetry()}>
              {t.common.tryAgain}
            </Button>
          )}
          {actions}
        </>
      }
    >
      <p>{isMember && FOR_ADMINS.test(kind) ? t.askAdmin : wayOut}</p>
      {kind !== "wrong_password" && <ServerWords>{message}</ServerWords>}
    </Notice>
  );
}
