/** The files of a draft, with what the chosen model would make of each, and why any was refused. */

import { useQuery } from "@tanstack/react-query";
import { CircleAlert, Info, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { failureOf, request } from "../api/client";
import { conversationQuery } from "../api/queries";
import type { Page, Schema } from "../api/types";
import { type Arrival, type Attached, changeArrival, dropFiles } from "../composer/files";
import { draftIdOf, type Place } from "../composer/slash";
import { explain, lookUp, useText } from "../i18n";
import { useAttachmentsText } from "../i18n/attachments";
import { IconButton } from "../ui/Button";
import { Spinner } from "../ui/Spinner";
import { Lightbox } from "./Lightbox";
import { CARD, FileLabel, isPicture, kindOf, Label, Thumbnail } from "./parts";

type Fit = Schema<"Fit">;

interface Props {
  place: Place;
  draftId?: string;
  ready: Attached[];
  arrivals: Arrival[];
  /** What is sent next answers a question. */
  answering: boolean;
  onRemoved: () => void;
}

export default function Tray({ place, draftId = draftIdOf(place), ready, arrivals, answering, onRemoved }: Props) {
  const t = useText();
  const a = useAttachmentsText();
  const fits = useFits(place, ready);
  const [opened, setOpened] = useState<Attached>();
  const coming = arrivals.filter(({ error }) => !error);

  function remove({ id }: Attached) {
    dropFiles(draftId, [id]);
    // If this fails, the server clears it away in time.
    request("DELETE", `/uploads/${id}`).catch(() => {});
    onRemoved();
  }
  function abandon({ key, stop }: Arrival) {
    changeArrival(draftId, key, null);
    stop.abort();
    onRemoved();
  }

  return (
    <div className="max-h-[55dvh] space-y-2 overflow-y-auto px-3 pt-3">
      <ul
        aria-label={a.title}
        className="flex gap-2.5 overflow-x-auto pt-1.5 pr-1.5 empty:hidden md:max-h-36 md:flex-wrap"
      >
        {ready.map((file) => (
          <Chip key={file.id} name={file.media.name} onRemove={() => remove(file)}>
            {isPicture(file) ? (
              <Thumbnail file={file} onOpen={() => setOpened(file)} className="size-14" />
            ) : (
              <div className={`${CARD} w-52`}>
                <FileLabel file={file} />
              </div>
            )}
          </Chip>
        ))}
        {coming.map((each) => {
          const { progress = 0 } = each;
          const detail = progress < 1 ? `${a.uploading} ${Math.floor(100 * progress)}%` : a.reading;
          return (
            <Chip key={each.key} name={each.file.name} onRemove={() => abandon(each)}>
              <div aria-busy className={`${CARD} w-52`}>
                <Label mark={<Spinner />} name={each.file.name} detail={detail} />
              </div>
            </Chip>
          );
        })}
      </ul>
      {arrivals.map((each) => {
        if (!each.error) return null;
        const [headline, wayOut] = explain(t, failureOf(each.error).kind);
        return (
          <div key={each.key} role="alert" className="flex gap-2 rounded-xl bg-danger/6 py-1.5 pr-1.5 pl-3">
            <CircleAlert className="mt-1.5 text-danger" />
            <p className="min-w-0 flex-1 py-1 wrap-anywhere">
              <span className="block font-medium">{a.about(each.file.name, headline)}</span>
              <span className="text-muted">{wayOut}</span>
            </p>
            <IconButton icon={X} label={t.common.close} onClick={() => abandon(each)} />
          </div>
        );
      })}
      <div role="status" className="flex flex-col gap-1 px-1 text-[0.8125rem] wrap-anywhere">
        {answering && ready.length > 0 && <Remark warns text={a.notWithAnswer} />}
        {fits && ready.map((file) => <About key={file.id} file={file} fit={fits.find(({ id }) => id === file.id)} />)}
      </div>
      {opened && <Lightbox pictures={ready.filter(isPicture)} first={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

function useFits(place: Place, files: Attached[]): Fit[] | undefined {
  const { data: conversation } = useQuery({ ...conversationQuery(place.conversation_id ?? ""), enabled: false });
  const query = { ids: files.map(({ id }) => id).join(), model: conversation?.model ?? place.new?.model };
  return useQuery({
    queryKey: ["upload-fits", query],
    queryFn: () => request<Page<Fit>>("GET", "/upload-fits", { query }),
    enabled: files.length > 0,
  }).data?.items;
}

function Chip({ name, onRemove, children }: { name: string; onRemove: () => void; children: ReactNode }) {
  const a = useAttachmentsText();
  return (
    <li className="relative shrink-0">
      {children}
      <button
        type="button"
        aria-label={a.remove(name)}
        title={a.remove(name)}
        onClick={onRemove}
        className="absolute -top-1.5 -right-1.5 grid size-6 place-items-center rounded-full border border-edge bg-raised text-muted hover:text-ink"
      >
        <X className="size-3.5!" />
      </button>
    </li>
  );
}

function About({ file, fit }: { file: Attached; fit?: Fit }) {
  const a = useAttachmentsText();
  const { name, extract } = file.media;
  if (!fit) return <Remark warns text={a.about(name, a.gone)} />;
  const { sent, barrier, percent, unseen_pages: unseen } = fit;
  const drawn = sent === "text" ? (extract?.unreadable ?? []).filter((page) => !unseen.includes(page)) : [];
  const refusal = barrier === "size" ? a.size : (barrier === "kind" && lookUp(a.cannot, kindOf(file))) || a.format;
  const said = [
    sent === "nothing" && !extract && refusal,
    sent === "file" && /audio|video/.test(kindOf(file)) && a.oneTurn,
    sent === "text" && barrier && (barrier === "kind" ? a.asText : a.tooLong),
    drawn.length > 0 && a.scans(spans(drawn)),
    unseen.length > 0 && a.unseen(spans(unseen)),
    percent < 100 && a.part(percent),
  ].filter(Boolean);
  if (!said.length) return null;
  return <Remark warns={sent === "nothing" || unseen.length > 0} text={a.about(name, said.join(a.and))} />;
}

function Remark({ warns, text }: { warns: boolean; text: string }) {
  const Icon = warns ? TriangleAlert : Info;
  return (
    <p className={`flex gap-1.5 ${warns ? "order-first text-warning" : "text-muted"}`}>
      <Icon className="mt-0.5 size-3.5!" />
      {text}
    </p>
  );
}

/** Such as `1–3, 7`. */
function spans(pages: number[]): string {
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const listed = starts.map((start, at) => (start === ends[at] ? start : `${start}–${ends[at]}`));
  return listed.slice(0, 10).join(", ") + (listed.length > 10 ? "…" : "");
}
