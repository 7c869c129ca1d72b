/** Requests to the server, and the one error type that they fail with. */

import { proofHeader } from "./proof";
import type { Failure } from "./types";

export const API = "/api/v1";

export class ApiError extends Error {
  constructor(
    readonly kind: string,
    message = "",
    readonly status = 0,
  ) {
    super(message);
  }
}

export function failureOf(error: unknown): Failure {
  const { kind = "internal", message = "" } = error as Partial<Failure>;
  return { kind, message };
}

export function isSignedOut(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

interface Options {
  query?: Record<string, string | null | undefined>;
  /** JSON, unless it is a `Blob`. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

function offline(): never {
  throw new ApiError("offline");
}

/** An error in another shape comes from a proxy in front of Yuba. */
export function errorIn(status: number, json?: { error?: Partial<Failure> } | null): ApiError {
  const usual = status === 413 ? "too_large" : status >= 502 ? "offline" : "internal";
  return new ApiError(json?.error?.kind ?? usual, json?.error?.message ?? `HTTP ${status}`, status);
}

async function jsonIn(response: Response) {
  const text = await response.text().catch(offline);
  return text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : undefined;
}

export async function respond(method: string, path: string, { query = {}, body, headers, signal }: Options = {}) {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const url = API + path + (given.length ? `?${new URLSearchParams(given)}` : "");
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(url, {
    method,
    headers: { ...proofHeader(), ...(isJson && { "Content-Type": "application/json" }), ...headers },
    body: isJson ? JSON.stringify(body) : body,
    signal,
  }).catch(offline);
  if (!response.ok) throw errorIn(response.status, await jsonIn(response));
  return response;
}

export async function request<T>(method: string, path: string, options?: Options): Promise<T> {
  return jsonIn(await respond(method, path, options));
}
