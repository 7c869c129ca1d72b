/** The rows of an outside service: its write-only secrets, and the address to register with it. */

import { useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { integrationsQuery, patch, refreshAccount, useAction } from "../api/accounts";
import { useText } from "../i18n";
import { useAccessText } from "../i18n/access";
import { Button, IconButton } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { FormDialog } from "../ui/FormDialog";
import { Field, TextArea, useFields } from "../ui/Input";
import { Problem } from "../ui/Problem";
import { Copyable } from "../ui/Secret";
import { Tag } from "../ui/Section";
import { Row } from "./Row";
import { Findable } from "./search";

type Name = keyof ReturnType<typeof useAccessText>["secrets"];

const saveSecret = (name: Name, value: string | null) => patch("/integrations", { secrets: { [name]: value } });

/** `blocked` says why it cannot be set yet. */
export function SecretRow({ name, blocked }: { name: Name; blocked?: string | false }) {
  const a = useAccessText();
  const { data, error, refetch } = useQuery(integrationsQuery);
  const [dialog, setDialog] = useState<"set" | "remove">();
  const [source, label] = [data?.secrets[name], a.secrets[name]];
  const close = () => setDialog(undefined);
  const verb = source ? a.replace : a.set;
  const about = (
    <>
      <p className="flex flex-wrap items-center gap-x-2 font-medium">
        {label} {data && <Tag>{a.secretSources[source ?? "none"]}</Tag>}
      </p>
      <p className="text-xs text-muted">{blocked || a.secretHints[name]}</p>
      <Problem error={error} onRetry={refetch} />
    </>
  );
  return (
    <Row about={about} terms={[name, label, a.secretHints[name]]}>
      <div className="flex gap-1">
        {source === "settings" && (
          <IconButton icon={Trash2} label={`${a.remove}: ${label}`} onClick={() => setDialog("remove")} />
        )}
        <Button small aria-label={`${verb}: ${label}`} disabled={Boolean(blocked)} onClick={() => setDialog("set")}>
          {verb}
        </Button>
      </div>
      {dialog === "set" && <SecretDialog name={name} onClose={close} />}
      {dialog === "remove" && (
        <Confirm
          title={`${a.remove}: ${label}`}
          action={a.remove}
          run={() => saveSecret(name, null).then(refreshAccount)}
          onClose={close}
        >
          {a.removeHint}
        </Confirm>
      )}
    </Row>
  );
}

function SecretDialog({ name, onClose }: { name: Name; onClose: () => void }) {
  const a = useAccessText();
  const [{ secret }, box] = useFields({ secret: "" });
  const save = useAction(() => saveSecret(name, secret));
  return (
    <FormDialog title={a.secrets[name]} save={save} ready={Boolean(secret.trim())} onClose={onClose}>
      {name.startsWith("alipay") ? (
        <TextArea
          data-autofocus
          aria-label={a.secrets[name]}
          rows={7}
          autoComplete="off"
          spellCheck={false}
          {...box("secret")}
          className="block w-full rounded-lg border border-edge bg-raised px-3 py-2 font-mono text-base -outline-offset-1 md:text-code"
        />
      ) : (
        <Field data-autofocus label={a.secrets[name]} type="password" autoComplete="new-password" {...box("secret")} />
      )}
      <p className="text-xs text-muted">
        {a.secretHints[name]} {a.writeOnly}
      </p>
    </FormDialog>
  );
}

export function AddressRow({ label, hint, url }: { label: string; hint: string; url?: string }) {
  const t = useText();
  return (
    <Findable terms={[label, hint]}>
      <div className="space-y-0.5 px-4 py-3">
        <p className="font-medium">{label}</p>
        <p className="pb-1.5 text-xs text-muted">{hint}</p>
        {url && <Copyable text={url} label={`${t.common.copy}: ${label}`} />}
      </div>
    </Findable>
  );
}
