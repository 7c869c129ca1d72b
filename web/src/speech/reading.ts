/** Plays a reply a piece at a time, fetching the next meanwhile, so it starts soon and stopping wastes little. */

import "../i18n/speech";
import { ApiError, respond } from "../api/client";
import { piecesOf, spoken } from "./pieces";

export async function read(markdown: string, player: HTMLAudioElement, signal: AbortSignal): Promise<void> {
  const pieces = piecesOf(spoken(markdown));
  if (!pieces.length) throw new ApiError("nothing_to_read");
  function fetchNext() {
    const text = pieces.shift();
    const sound = text && respond("POST", "/speech/audio", { body: { text }, signal }).then((reply) => reply.blob());
    // It is awaited only after the piece before it, if at all.
    if (sound) sound.catch(() => {});
    return sound;
  }
  for (let next = fetchNext(); next; ) {
    const sound = await next;
    signal.throwIfAborted();
    next = fetchNext();
    await play(player, sound, signal);
  }
}

function play(player: HTMLAudioElement, sound: Blob, signal: AbortSignal): Promise<unknown> {
  player.src = URL.createObjectURL(sound);
  return new Promise((resolve, reject) => {
    const fail = () => reject(new ApiError("not_played"));
    player.onended = resolve;
    player.onerror = fail;
    signal.onabort = fail;
    player.play().catch(fail);
  }).finally(() => {
    player.pause();
    URL.revokeObjectURL(player.src);
  });
}
