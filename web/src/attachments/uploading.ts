/** Sends a draft's files to the server, one at a time so that they keep their order. */

import { API, ApiError, errorIn } from "../api/client";
import { proofHeader } from "../api/proof";
import { type Arrival, type Attached, changeArrival, filesOf, offerFiles } from "../composer/files";
import { scaledDown } from "./photos";

const MOST_BYTES = 64 * 2 ** 20;
const MOST_FILES = 20;
let turn: Promise<unknown> = Promise.resolve();

export function uploadAll(draftId: string, arrivals: Arrival[]): void {
  for (const arrival of arrivals) {
    const change = changeArrival.bind(null, draftId, arrival.key);
    turn = turn.then(async () => {
      try {
        if (filesOf(draftId).length >= MOST_FILES) throw new ApiError("too_many_files");
        const file = await checked(arrival.file);
        offerFiles(draftId, [await upload(file, arrival.stop.signal, (progress) => change({ progress }))]);
        change(null);
      } catch (error) {
        change({ error });
      }
    });
  }
}

async function checked(given: File): Promise<File> {
  await given
    .stream()
    .getReader()
    .read()
    .catch(() => Promise.reject(new ApiError("file_unreadable")));
  const file = await scaledDown(given);
  if (file.size > MOST_BYTES) throw new ApiError("file_too_large");
  return file;
}

/** `fetch` does not tell how far an upload has got. */
function upload(file: File, signal: AbortSignal, onProgress: (share: number) => void): Promise<Attached> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const call = new XMLHttpRequest();
    call.open("POST", `${API}/uploads?${new URLSearchParams({ name: file.name })}`);
    for (const [name, value] of Object.entries(proofHeader())) call.setRequestHeader(name, value);
    call.responseType = "json";
    call.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    call.onloadend = () => {
      if (call.status === 201) resolve(call.response);
      else reject(call.status ? errorIn(call.status, call.response) : new ApiError("offline"));
    };
    signal.onabort = () => call.abort();
    call.send(file);
  });
}
