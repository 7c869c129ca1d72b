import { Ban } from "lucide-react";
import { useState } from "react";
import { remove } from "../api/accounts";
import { useKeysText } from "../i18n/keys";
import { IconButton } from "../ui/Button";
import { Confirm } from "../ui/Confirm";

export function RevokeButton({ label, path, effect }: { label: string; path: string; effect: string }) {
  const k = useKeysText();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon={Ban} label={label} onClick={() => setAsking(true)} className="-mr-2" />
      {asking && (
        <Confirm title={label} action={k.revoke} run={() => remove(path)} onClose={() => setAsking(false)}>
          {effect}
        </Confirm>
      )}
    </>
  );
}
