/** Around the composer: whether there is a sandbox, and the ways of working that are seldom switched. */

import {
  ClipboardList,
  FlaskConical,
  Languages,
  type LucideIcon,
  Settings2,
  ShieldCheck,
  ShieldOff,
} from "lucide-react";
import type { ReactNode } from "react";
import { useMe, useStatus } from "../api/queries";
import { useText } from "../i18n";
import { useLibraryText } from "../i18n/library";
import { AdminLink } from "../shell/AdminLink";
import { Button } from "../ui/Button";
import { Popover } from "../ui/Popover";
import { Select } from "../ui/Select";
import { ServerWords } from "../ui/ServerWords";
import { Switch } from "../ui/Switch";
import type { Choices } from "./Pickers";

interface Props {
  choices: Choices;
  onChange: (change: Partial<Choices>) => void;
}

export function Ways({ choices, onChange, busy, children }: Props & { busy?: boolean; children?: ReactNode }) {
  const t = useText();
  const { kind, cause, detail } = useStatus().sandbox;
  const { role } = useMe();
  const w = useLibraryText();
  return (
    <div className="-mt-1 flex flex-wrap max-sm:-mx-1 sm:px-2 max-sm:[&>button]:px-1.5">
      <Popover
        icon={kind ? ShieldCheck : ShieldOff}
        label={t.sandbox.label}
        value={kind ? (detail ? t.sandbox.limited : t.sandbox.on) : t.sandbox.off}
        className={`text-xs! ${kind ? "" : "text-warning!"}`}
      >
        {() => (
          <div className="space-y-2 p-2.5 wrap-anywhere">
            <p className="font-medium">{kind ? t.sandbox.by(kind) : t.sandbox.causes[cause ?? "missing"]}</p>
            <p className="text-muted">
              {kind ? t.sandbox.meaning : role === "member" ? t.sandbox.noCommands : t.mode.unconfined}
            </p>
            {detail && <ServerWords>{detail}</ServerWords>}
            <AdminLink href="/settings/safety" className="text-accent hover:underline">
              {t.sandbox.settings}
            </AdminLink>
          </div>
        )}
      </Popover>
      {children}
      <Popover
        icon={Settings2}
        label={t.ways.label}
        value={`${t.ways.plan.name}, ${t.ways.scratch.name}, ${w.translate}`}
        face={
          <>
            {t.ways.label}
            {choices.translate && <Languages className="text-accent" />}
          </>
        }
        className="ml-auto text-xs!"
      >
        {() => (
          <>
            {(["plan", "scratch"] as const).map((way) => (
              <div key={way} className="flex items-center gap-4 px-2.5 py-2">
                <p className="flex-1 font-medium">
                  {t.ways[way].name}
                  <span className="mt-0.5 block text-xs font-normal text-muted">{t.ways[way].hint}</span>
                </p>
                <Switch
                  label={t.ways[way].name}
                  checked={choices[way]}
                  onChange={(on) => busy || onChange({ [way]: on })}
                />
              </div>
            ))}
            <Translation value={choices.translate} onChange={(translate) => busy || onChange({ translate })} />
          </>
        )}
      </Popover>
    </div>
  );
}

const LANGUAGES = ["zh", "zh-TW", "ja", "ko", "es", "fr", "de", "pt", "ru", "it", "vi", "th", "id", "ar", "hi", "tr"];

function Translation({ value, onChange }: { value: string | null; onChange: (language: string | null) => void }) {
  const { language, locale } = useText();
  const w = useLibraryText();
  const names = new Intl.DisplayNames(locale, { type: "language" });
  const likely = [language, ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0] ?? ""]), "zh"];
  const usual = likely.find((tag) => LANGUAGES.includes(tag)) ?? null;
  return (
    <div className="space-y-2 px-2.5 py-2">
      <div className="flex items-center gap-4">
        <p className="flex-1 font-medium">
          {w.translate}
          <span className="mt-0.5 block text-xs font-normal text-muted">{w.translateHint}</span>
        </p>
        <Switch label={w.translate} checked={Boolean(value)} onChange={(on) => onChange(on ? usual : null)} />
      </div>
      {value && (
        <Select
          aria-label={w.yourLanguage}
          options={[...new Set([...LANGUAGES, value])].map((tag) => [tag, names.of(tag) ?? tag])}
          value={value}
          onChange={onChange}
        />
      )}
    </div>
  );
}

export function WaySigns({ choices, onChange, onReview }: Props & { onReview?: () => void }) {
  const t = useText();
  return (
    <>
      {choices.scratch && (
        <Sign icon={FlaskConical} text={t.ways.scratchOn} action={onReview && [t.ways.review, onReview]} />
      )}
      {choices.plan && (
        <Sign icon={ClipboardList} text={t.ways.planOn} action={[t.ways.turnOff, () => onChange({ plan: false })]} />
      )}
    </>
  );
}

interface SignProps {
  icon: LucideIcon;
  text: string;
  action?: [label: string, run: () => void];
}

export function Sign({ icon: Icon, text, action }: SignProps) {
  return (
    <div className="flex min-h-9 items-center gap-2 rounded-xl border border-accent/40 bg-accent/8 pr-0.5 pl-3 text-[0.8125rem]">
      <Icon className="text-accent" />
      <p className="flex-1 py-1">{text}</p>
      {action && (
        <Button small variant="quiet" onClick={action[1]} className="shrink-0 font-medium text-accent!">
          {action[0]}
        </Button>
      )}
    </div>
  );
}
