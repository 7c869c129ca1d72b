/** Keys for Yuba's own API: one's own or, for an admin, another user's. */

import { Ban, PencilLine, Plus } from "lucide-react";
import { useState } from "react";
import { remove, useList } from "../api/accounts";
import { useMe } from "../api/queries";
import type { Account, ApiKey, MadeKey, Scope } from "../api/types";
import { short, whole } from "../i18n/figures";
import { useKeysText } from "../i18n/keys";
import { hasPassed, useTimes } from "../i18n/times";
import { Link } from "../shell/router";
import { Button, IconButton } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Item, List } from "../ui/List";
import { Copyable, ShownOnce } from "../ui/Secret";
import { Section, Tag } from "../ui/Section";
import { DayChart } from "./DayChart";
import { KeyDialog } from "./KeyDialog";
import { Reference, Snippets } from "./Snippets";

const SCOPES: Scope[] = ["chat", "conversations", "account", "admin"];

export function KeysPage() {
  return (
    <>
      <Keys />
      <Reference />
    </>
  );
}

export function Keys({ user }: { user?: Account }) {
  const k = useKeysText();
  const { scopes } = useMe();
  const list = useList<ApiKey>("/keys", { user_id: user?.id });
  const [editing, setEditing] = useState<ApiKey | "new">();
  const [revoking, setRevoking] = useState<ApiKey>();
  const [made, setMade] = useState<MadeKey>();
  const grantable = SCOPES.filter((scope) => scopes.includes(scope) && !(scope === "admin" && user?.role === "member"));
  const lead = !user && (
    <>
      {k.lead}{" "}
      <Link href="/dashboard/docs" className="whitespace-nowrap text-accent hover:underline">
        {k.guide}
      </Link>
    </>
  );
  const make = (
    <Button small icon={Plus} onClick={() => setEditing("new")}>
      {k.make}
    </Button>
  );
  return (
    <Section title={k.title} lead={lead} actions={make}>
      {made && (
        <ShownOnce key={made.id} title={k.madeTitle(made.name)} lead={k.once} onDone={() => setMade(undefined)}>
          <Copyable text={made.key} label={k.copyKey} />
          {made.scopes.some((scope) => scope === "chat" || scope === "admin") && <Snippets secret={made.key} />}
        </ShownOnce>
      )}
      <List list={list} empty={k.none}>
        {(key) => <KeyItem apiKey={key} onEdit={() => setEditing(key)} onRevoke={() => setRevoking(key)} />}
      </List>
      {editing && (
        <KeyDialog
          present={editing === "new" ? undefined : editing}
          userId={user?.id}
          grantable={grantable}
          onMade={(key) => {
            setEditing(undefined);
            setMade(key);
          }}
          onClose={() => setEditing(undefined)}
        />
      )}
      {revoking && (
        <Confirm
          title={k.revokeOne(revoking.name)}
          action={k.revoke}
          run={() => remove(`/keys/${revoking.id}`)}
          onClose={() => setRevoking(undefined)}
        >
          {k.revokeHint}
        </Confirm>
      )}
    </Section>
  );
}

function KeyItem({ apiKey: key, onEdit, onRevoke }: { apiKey: ApiKey; onEdit: () => void; onRevoke: () => void }) {
  const k = useKeysText();
  const { day } = useTimes();
  const ended = key.revoked_at ? k.revoked : hasPassed(key.expires_at) && k.expired;
  return (
    <Item
      title={<span className={ended ? "text-muted line-through" : ""}>{key.name}</span>}
      tags={(ended ? [ended] : key.scopes).map((name) => <Tag key={name}>{name}</Tag>)}
      facts={[
        `…${key.hint}`,
        k.made(day(key.created_at)),
        key.expires_at && k.until(day(key.expires_at)),
        key.requests_per_minute && k.aMinute(whole(key.requests_per_minute)),
        key.tokens_per_day && k.aDay(short(key.tokens_per_day)),
        !key.days.length && k.unused,
      ]}
      end={
        !key.revoked_at && (
          <>
            <IconButton icon={PencilLine} label={k.edit(key.name)} onClick={onEdit} />
            <IconButton icon={Ban} label={k.revokeOne(key.name)} onClick={onRevoke} className="-mr-2" />
          </>
        )
      }
    >
      {key.days.length > 0 && <DayChart days={key.days} measure="tokens" />}
    </Item>
  );
}
