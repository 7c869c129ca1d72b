import { useState } from "react";
import { patch, post, useAction } from "../api/accounts";
import type { ApiKey, MadeKey, Scope } from "../api/types";
import { useText } from "../i18n";
import { parseNumber } from "../i18n/figures";
import { useKeysText } from "../i18n/keys";
import { dayOf, endOf } from "../i18n/times";
import { Checks } from "../ui/Checks";
import { FormDialog } from "../ui/FormDialog";
import { Field, useFields } from "../ui/Input";

interface Props {
  /** The key to change. Without it, one is made. */
  present?: ApiKey;
  userId?: string;
  grantable: Scope[];
  onMade: (key: MadeKey) => void;
  onClose: () => void;
}

const limitOf = (typed: string) => (typed.trim() ? parseNumber(typed) : null);
const isLimit = (limit: number | null) => limit === null || (Number.isSafeInteger(limit) && limit > 0);

export function KeyDialog({ present, userId, grantable, onMade, onClose }: Props) {
  const t = useText();
  const k = useKeysText();
  const lastDay = present?.expires_at ? dayOf(present.expires_at) : "";
  const [scopes, setScopes] = useState(grantable.slice(0, 1));
  const [typed, box] = useFields({
    name: present?.name ?? "",
    lastDay,
    rate: `${present?.requests_per_minute ?? ""}`,
    tokens: `${present?.tokens_per_day ?? ""}`,
  });
  const body = {
    name: typed.name.trim(),
    expires_at: typed.lastDay === lastDay ? undefined : endOf(typed.lastDay),
    requests_per_minute: limitOf(typed.rate),
    tokens_per_day: limitOf(typed.tokens),
  };
  const save = useAction(
    () =>
      present
        ? patch(`/keys/${present.id}`, body).then(() => null)
        : post<MadeKey>("/keys", { ...body, scopes, user_id: userId }),
    (made) => made && onMade(made),
  );
  const [rateIsGood, tokensAreGood] = [isLimit(body.requests_per_minute), isLimit(body.tokens_per_day)];
  return (
    <FormDialog
      title={present ? k.edit(present.name) : k.make}
      action={present ? t.common.save : k.create}
      save={save}
      ready={Boolean(body.name) && scopes.length > 0 && rateIsGood && tokensAreGood}
      onClose={onClose}
    >
      <Field data-autofocus label={k.name} maxLength={200} {...box("name")} />
      {!present && (
        <Checks
          legend={k.scopes}
          options={grantable.map((each) => [each, each, k.meanings[each]])}
          chosen={scopes}
          onChange={setScopes}
        />
      )}
      <div className="grid grid-cols-2 gap-3">
        <Field label={k.perMinute} placeholder={k.noLimit} fault={!rateIsGood && k.wholeNumber} {...box("rate")} />
        <Field label={k.perDay} placeholder={k.noLimit} fault={!tokensAreGood && k.wholeNumber} {...box("tokens")} />
      </div>
      <Field
        label={k.lastDay}
        hint={k.never}
        type="date"
        min={typed.lastDay === lastDay ? undefined : dayOf(Date.now())}
        max="2999-12-31"
        {...box("lastDay")}
      />
    </FormDialog>
  );
}
