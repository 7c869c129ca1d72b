/** The files of a message that has been sent. */

import { useState } from "react";
import type { Attached } from "../composer/files";
import { useAttachmentsText } from "../i18n/attachments";
import { Lightbox } from "./Lightbox";
import { addressOf, Download, isPicture, kindOf, Thumbnail } from "./parts";

const ROW = "flex max-w-138 flex-wrap items-start gap-2 empty:hidden";

export default function Attachments({ attachments }: { attachments: Attached[] }) {
  const a = useAttachmentsText();
  const [opened, setOpened] = useState<Attached>();
  const pictures = attachments.filter(isPicture);
  const others = attachments.filter((file) => !isPicture(file));
  const size = pictures.length > 1 ? "size-24" : "h-48 min-w-24";
  return (
    <>
      <div className="-mx-2 flex flex-col gap-2 pb-1.5">
        <ul aria-label={a.pictures} className={ROW}>
          {pictures.map((file) => (
            <li key={file.id} className="max-w-full">
              <Thumbnail file={file} onOpen={() => setOpened(file)} className={size} />
            </li>
          ))}
        </ul>
        <ul aria-label={a.title} className={ROW}>
          {others.map((file) => (
            <li key={file.id} className="max-w-full">
              <Playable file={file} />
            </li>
          ))}
        </ul>
      </div>
      {opened && <Lightbox pictures={pictures} first={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** What the browser cannot play is offered as a download. */
function Playable({ file }: { file: Attached }) {
  const [broken, setBroken] = useState(false);
  const Player = kindOf(file);
  if (broken || (Player !== "audio" && Player !== "video")) return <Download file={file} />;
  return (
    <figure className="w-68 max-w-full overflow-hidden rounded-xl border bg-page">
      <Player
        controls
        preload="metadata"
        src={addressOf(file)}
        aria-label={file.media.name}
        onError={() => setBroken(true)}
        className={Player === "video" ? "h-40 w-full" : "h-11 w-full px-1.5 pt-1.5"}
      />
      <figcaption className="truncate px-3 py-1 text-xs text-muted">{file.media.name}</figcaption>
    </figure>
  );
}
