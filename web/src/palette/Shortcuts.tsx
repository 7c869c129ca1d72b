import { useOrganisingText } from "../i18n/organising";
import { SHORTCUTS } from "../shell/shortcuts";
import { Dialog } from "../ui/Dialog";

const IN_COMPOSER = { send: [["Enter"]], queue: [["Alt", "Enter"]], line: [["Shift", "Enter"]], stop: [["Esc"]] };

export function Shortcuts({ onClose }: { onClose: () => void }) {
  const o = useOrganisingText();
  return (
    <Dialog title={o.shortcuts} onClose={onClose}>
      <dl className="space-y-3">
        {Object.entries({ ...SHORTCUTS, ...IN_COMPOSER }).map(([name, [keys = []]]) => (
          <div key={name} className="flex items-center justify-between gap-4">
            <dt>{o.keys[name as keyof typeof o.keys]}</dt>
            <dd>
              <Keys keys={keys} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

export function Keys({ keys }: { keys: string[] }) {
  return (
    <span className="flex shrink-0 gap-1">
      {keys.map((key) => (
        <kbd
          key={key}
          className="min-w-6 rounded-md border bg-panel px-1.5 py-0.5 text-center font-sans text-xs text-muted"
        >
          {key}
        </kbd>
      ))}
    </span>
  );
}
