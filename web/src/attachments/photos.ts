/** Makes a picture into one that every model takes. Providers would scale a larger one down anyway, or refuse it. */

import { ApiError } from "../api/client";

const TAKEN = /^image\/(png|jpeg|webp|gif)$/;
const MOST_BYTES = 3_750_000;
const MOST_PIXELS = 4_200_000;
const LONGEST_SIDE = 7680;

export async function scaledDown(file: File): Promise<File> {
  if (!file.size || !file.type.startsWith("image/") || file.type === "image/svg+xml") return file;
  const isTaken = TAKEN.test(file.type);
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (!picture && isTaken) throw new ApiError("file_corrupt");
  if (!picture) return file;
  // By area, so that a long screenshot stays legible.
  const { width, height } = picture;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  try {
    if (isTaken && scale === 1 && file.size <= MOST_BYTES) return file;
    const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const sharp = file.type === "image/png" ? await canvas.convertToBlob() : undefined;
    if (sharp && sharp.size <= MOST_BYTES) return new File([sharp], file.name, { type: sharp.type });
    // JPEG would make what is transparent black.
    pen.globalCompositeOperation = "destination-over";
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    const photo = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
    const name = file.type === photo.type ? file.name : `${file.name.replace(/\.\w+$/, "")}.jpg`;
    return new File([photo], name, { type: photo.type });
  } finally {
    picture.close();
  }
}
