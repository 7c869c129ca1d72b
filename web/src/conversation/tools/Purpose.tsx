import { useText } from "../../i18n";
import { Verbatim } from "../../ui/Verbatim";

/** Why the model says that it makes a call. Nothing checks that, so it is marked as the model's claim. */
export function Purpose({ text, className }: { text: string; className: string }) {
  const t = useText();
  return (
    <p title={t.tools.claimHint} className={`px-3 text-xs text-muted wrap-anywhere ${className}`}>
      {t.tools.claim}{" "}
      <q className="text-ink">
        <Verbatim text={text} />
      </q>
    </p>
  );
}
