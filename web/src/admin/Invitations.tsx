import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { offerQuery, post, useAction, useList } from "../api/accounts";
import type { Invitation, MadeInvitation } from "../api/types";
import { useAdminText } from "../i18n/admin";
import { useKeysText } from "../i18n/keys";
import { useSignInText } from "../i18n/signIn";
import { hasPassed, useTimes } from "../i18n/times";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";
import { Item, List } from "../ui/List";
import { Copyable, ShownOnce } from "../ui/Secret";
import { Section, Tag } from "../ui/Section";
import { AccessNotice } from "./AccessNotice";
import { countOf } from "./amounts";
import { RevokeButton } from "./RevokeButton";

export function Invitations() {
  const a = useAdminText();
  const k = useKeysText();
  const { day } = useTimes();
  const offer = useQuery(offerQuery).data;
  const [inviting, setInviting] = useState(false);
  const [made, setMade] = useState<MadeInvitation>();
  const invite = (
    <Button small icon={Plus} onClick={() => setInviting(true)}>
      {a.invite}
    </Button>
  );
  return (
    <Section title={a.invitations} lead={a.invitationsLead} actions={invite}>
      {offer?.auth_mode === "multi-user" && offer.sign_up === "closed" && <AccessNotice title={a.invitationsOff} />}
      {made && (
        <ShownOnce key={made.id} title={a.link} lead={a.linkLead} onDone={() => setMade(undefined)}>
          <Copyable text={made.url} label={a.copyLink} />
        </ShownOnce>
      )}
      <List list={useList<Invitation>("/invitations", { limit: "20" })} empty={a.noInvitations}>
        {({ id, email, note, expires_at, revoked_at, used_by }) => {
          const ended = used_by ? a.used : revoked_at ? k.revoked : hasPassed(expires_at) && k.expired;
          const name = email ?? a.anybody;
          return (
            <Item
              title={name}
              tags={ended && <Tag>{ended}</Tag>}
              facts={[note, k.until(day(expires_at))]}
              end={
                !ended && (
                  <RevokeButton label={k.revokeOne(name)} path={`/invitations/${id}`} effect={a.revokeInvitation} />
                )
              }
            />
          );
        }}
      </List>
      {inviting && (
        <InviteDialog
          onMade={(invitation) => {
            setInviting(false);
            setMade(invitation);
          }}
          onClose={() => setInviting(false)}
        />
      )}
    </Section>
  );
}

function InviteDialog({ onMade, onClose }: { onMade: (made: MadeInvitation) => void; onClose: () => void }) {
  const a = useAdminText();
  const k = useKeysText();
  const w = useSignInText();
  const [typed, box] = useFields({ email: "", note: "", days: "7" });
  const body = { email: typed.email.trim() || null, note: typed.note.trim(), days: countOf(typed.days, 365) };
  const save = useAction(() => post<MadeInvitation>("/invitations", body), onMade);
  return (
    <FormDialog title={a.invite} action={k.create} save={save} ready={Boolean(body.days)} onClose={onClose}>
      <Field data-autofocus label={w.email} hint={a.onlyFor} inputMode="email" {...box("email")} />
      <Field label={a.note} maxLength={200} {...box("note")} />
      <Field label={a.days} inputMode="numeric" fault={!body.days && a.between("1", "365")} {...box("days")} />
    </FormDialog>
  );
}
