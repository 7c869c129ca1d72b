/** Records the user, and adds what they said to the draft. A recording that fails to go is kept for another try. */

import { useMutation } from "@tanstack/react-query";
import { Check, Mic, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { ApiError, request } from "../api/client";
import type { Schema } from "../api/types";
import { appendToDraft } from "../composer/draft";
import { useSpeechText } from "../i18n/speech";
import { useWaysInText } from "../i18n/waysIn";
import { IconButton } from "../ui/Button";

const LONGEST_S = 600;

export interface Trouble {
  error: unknown;
  onRetry?: () => void;
}

interface Props {
  draftId: string;
  onTrouble: (trouble?: Trouble) => void;
  onDone: () => void;
}

export default function Dictation({ draftId, onTrouble, onDone }: Props) {
  const w = useWaysInText();
  const s = useSpeechText();
  const [recorder, setRecorder] = useState<MediaRecorder>();
  const [seconds, setSeconds] = useState(0);
  const leaving = useRef<AbortController>(undefined);
  const sending = useMutation({
    mutationFn: (body: Blob) => request<Schema<"Speech">>("POST", "/speech/transcriptions", { body }),
    onMutate: () => onTrouble(),
    onSuccess: ({ text }) => (text ? appendToDraft(draftId, text) : onTrouble({ error: { kind: "nothing_heard" } })),
    onError: (error, body): void => onTrouble({ error, onRetry: () => sending.mutate(body) }),
  });

  useEffect(() => () => leaving.current?.abort(), []);
  useEffect(() => {
    if (!recorder) return;
    const began = Date.now();
    const timer = setInterval(() => {
      setSeconds(Math.floor((Date.now() - began) / 1000));
      if (Date.now() - began > LONGEST_S * 1000) recorder.stop();
    }, 250);
    return () => clearInterval(timer);
  }, [recorder]);

  async function start() {
    onTrouble();
    leaving.current?.abort();
    leaving.current = new AbortController();
    const { signal } = leaving.current;
    const stream = await microphone();
    const release = () => {
      for (const track of stream.getTracks()) track.stop();
    };
    if (signal.aborted) return release();
    const made = new MediaRecorder(stream, { audioBitsPerSecond: 32_000 });
    signal.onabort = () => made.stop();
    made.ondataavailable = ({ data }) => {
      release();
      setRecorder(undefined);
      if (!signal.aborted) sending.mutate(data);
    };
    made.start();
    setSeconds(0);
    setRecorder(made);
  }
  function end(keep: boolean) {
    if (keep) recorder?.stop();
    else leaving.current?.abort();
    onDone();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape, from either button
    <div onKeyDown={({ key }) => recorder && key === "Escape" && end(false)} className="flex items-center gap-1.5">
      {recorder && (
        <>
          <span role="timer" aria-label={s.recording} className="flex items-center gap-1.5 text-muted tabular-nums">
            <span className="size-2 animate-pulse rounded-full bg-danger" />
            {Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, "0")}
          </span>
          <IconButton icon={X} label={s.discard} onClick={() => end(false)} />
        </>
      )}
      <IconButton
        variant={recorder ? "secondary" : "quiet"}
        icon={recorder ? Check : Mic}
        label={recorder ? s.finish : sending.isPending ? s.working : w.dictate}
        busy={sending.isPending}
        onClick={() => (recorder ? end(true) : start().catch((error) => onTrouble({ error })))}
      />
    </div>
  );
}

async function microphone(): Promise<MediaStream> {
  if (!navigator.mediaDevices) throw new ApiError("microphone_insecure");
  return navigator.mediaDevices.getUserMedia({ audio: true }).catch(({ name }: DOMException) => {
    throw new ApiError(name === "NotAllowedError" ? "microphone_denied" : "microphone_missing");
  });
}
