/** How one file looks, in a draft and in a message. */

import { FileAudio, FileImage, FileSpreadsheet, FileText, FileVideo, Presentation } from "lucide-react";
import { type ReactNode, useState } from "react";
import { API } from "../api/client";
import type { Attached } from "../composer/files";
import { useAttachmentsText } from "../i18n/attachments";

const ICONS = [
  [/^image/, FileImage],
  [/^audio/, FileAudio],
  [/^video/, FileVideo],
  [/sheet|excel|\.[ct]sv$/i, FileSpreadsheet],
  [/presentationml/, Presentation],
] as const;

export const CARD = "flex h-14 max-w-full items-center gap-2.5 rounded-xl border bg-page px-2.5 text-left";

export const addressOf = ({ id }: Attached) => `${API}/uploads/${id}`;

export const kindOf = ({ media }: Attached) => media.media_type.replace(/\/.*/, "");

/** Those that every browser draws. */
export const isPicture = ({ media }: Attached) => /^image\/(png|jpeg|gif|webp|avif|bmp)$/.test(media.media_type);

export function Label({ mark, name, detail }: { mark: ReactNode; name: string; detail: string }) {
  return (
    <>
      <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent/10 text-accent">{mark}</span>
      <span className="min-w-0 flex-1">
        <span title={name} className="block truncate font-medium">
          {name}
        </span>
        <span className="block truncate text-xs text-muted">{detail}</span>
      </span>
    </>
  );
}

export function FileLabel({ file: { media } }: { file: Attached }) {
  const a = useAttachmentsText();
  const Icon = ICONS.find(([kind]) => kind.test(`${media.media_type} ${media.name}`))?.[1] ?? FileText;
  const size = media.size < 2 ** 20 ? `${Math.ceil(media.size / 1024)} KB` : `${(media.size / 2 ** 20).toFixed(1)} MB`;
  const detail = media.extract?.pages ? `${a.pages(media.extract.pages)} · ${size}` : size;
  return <Label mark={<Icon />} name={media.name} detail={detail} />;
}

export function Download({ file }: { file: Attached }) {
  const a = useAttachmentsText();
  const { name } = file.media;
  return (
    <a href={addressOf(file)} download={name} title={a.download(name)} className={`${CARD} w-68 hover:border-edge`}>
      <FileLabel file={file} />
    </a>
  );
}

/** Its height is fixed, so that nothing moves when it has loaded. */
export function Thumbnail({ file, onOpen, className }: { file: Attached; onOpen: () => void; className: string }) {
  const a = useAttachmentsText();
  const [broken, setBroken] = useState(false);
  if (broken) return <Download file={file} />;
  return (
    <button type="button" aria-label={a.enlarge(file.media.name)} onClick={onOpen} className="block rounded-xl">
      <img
        src={addressOf(file)}
        alt=""
        draggable={false}
        decoding="async"
        onError={() => setBroken(true)}
        className={`cursor-zoom-in rounded-xl border bg-page object-cover ${className}`}
      />
    </button>
  );
}
