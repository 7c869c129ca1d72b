import { Plus } from "lucide-react";
import { useEffect, useState } from "react";
import { post, useAction, useList } from "../api/accounts";
import type { Account } from "../api/types";
import { useText } from "../i18n";
import { useAdminText } from "../i18n/admin";
import { useDashboardText } from "../i18n/dashboard";
import { useKeysText } from "../i18n/keys";
import { useSignInText } from "../i18n/signIn";
import { useTimes } from "../i18n/times";
import { useMoney } from "../i18n/useMoney";
import { Link } from "../shell/router";
import { dateName } from "../statistics/dates";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { Field, Input, useFields } from "../ui/Input";
import { Item, List } from "../ui/List";
import { Section, Tag } from "../ui/Section";
import { Segmented } from "../ui/Segmented";
import { Invitations } from "./Invitations";

export function UserLink({ id, email }: { id: string; email: string | null }) {
  const a = useAdminText();
  return (
    <Link href={`/admin/users/${id}`} className="text-accent hover:underline">
      {email ?? (id === "owner" ? a.owner : id)}
    </Link>
  );
}

export function Users() {
  const { locale } = useText();
  const a = useAdminText();
  const d = useDashboardText();
  const money = useMoney();
  const { day } = useTimes();
  const [{ search }, box] = useFields({ search: "" });
  const [q, setQ] = useState("");
  const [adding, setAdding] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setQ(search.trim()), 150);
    return () => clearTimeout(timer);
  }, [search]);
  const add = (
    <Button small icon={Plus} onClick={() => setAdding(true)}>
      {a.addUser}
    </Button>
  );
  return (
    <>
      <Section title={a.tabs.users} actions={add}>
        <Input aria-label={a.search} placeholder={a.search} maxLength={320} {...box("search")} />
        <List list={useList<Account>("/users", { q, limit: "20" })} empty={a.noUsers}>
          {(user) => (
            <Item
              title={<UserLink id={user.id} email={user.email} />}
              tags={[user.role === "admin" && d.roles.admin, user.disabled && a.disabled].map(
                (name) => name && <Tag key={name}>{name}</Tag>,
              )}
              facts={[a.joined(day(user.created_at)), user.last_used && a.lastUsed(dateName(user.last_used, locale))]}
              end={user.role === "member" && money(user.balance_micro)}
            />
          )}
        </List>
        {adding && <AddDialog onClose={() => setAdding(false)} />}
      </Section>
      <Invitations />
    </>
  );
}

function AddDialog({ onClose }: { onClose: () => void }) {
  const a = useAdminText();
  const d = useDashboardText();
  const w = useSignInText();
  const k = useKeysText();
  const [{ email, password }, box] = useFields({ email: "", password: "" });
  const [role, setRole] = useState<Account["role"]>("member");
  const save = useAction(() => post("/users", { email, password: password || null, role }));
  return (
    <FormDialog title={a.addUser} action={k.add} save={save} ready={Boolean(email.trim())} onClose={onClose}>
      <Field data-autofocus label={w.email} inputMode="email" {...box("email")} />
      <Field
        label={w.password}
        hint={a.optionalPassword}
        type="password"
        autoComplete="new-password"
        {...box("password")}
      />
      <Segmented label={a.role} options={["member", "admin"]} names={d.roles} value={role} onChange={setRole} />
      {role === "admin" && <p className="text-xs text-warning">{a.effects.promote}</p>}
    </FormDialog>
  );
}
