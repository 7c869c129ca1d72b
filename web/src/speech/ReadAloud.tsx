/** The button that reads a reply aloud. */

import { Square, Volume2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useWaysInText } from "../i18n/waysIn";
import { IconButton } from "../ui/Button";
import { toastError } from "../ui/Toasts";
import { useSpeechOffer } from "./offer";

/** Only one reply is read at a time. */
let current: AbortController | undefined;

export default function ReadAloud({ text }: { text: string }) {
  const w = useWaysInText();
  const offer = useSpeechOffer(false);
  const [reading, setReading] = useState<AbortController>();
  const [heard, setHeard] = useState(false);
  useEffect(() => () => reading?.abort(), [reading]);
  if (!offer?.read_aloud) return null;

  async function start() {
    current?.abort();
    const own = new AbortController();
    current = own;
    setReading(own);
    setHeard(false);
    // Safari lets an element play later only if it was loaded during the click.
    const player = new Audio();
    player.load();
    player.onplaying = () => setHeard(true);
    try {
      await (await import("./reading")).read(text, player, own.signal);
    } catch (error) {
      if (!own.signal.aborted) toastError(error);
    }
    setReading((now) => (now === own ? undefined : now));
  }

  return (
    <IconButton
      icon={reading ? Square : Volume2}
      label={reading ? w.stopReading : w.readAloud}
      onClick={() => (reading ? setReading(undefined) : start())}
      className={reading ? `text-accent! *:size-3 *:fill-current ${heard ? "" : "animate-pulse"}` : ""}
    />
  );
}
