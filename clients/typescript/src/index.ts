/** A client for a Yuba server. It needs only `fetch`. */

export type Mode = "safe" | "ask" | "balanced" | "full";
export type Decision = "once" | "always" | "deny";
export type Status = "queued" | "running" | "waiting" | "interrupted" | "done" | "failed" | "cancelled";

export interface NewConversation {
  /** If a conversation has this name already, that one is returned as it is. */
  name?: string;
  title?: string;
  model?: string;
  workspace?: string;
  mode?: Mode;
  agent?: string;
}

export interface Conversation {
  id: string;
  name: string | null;
  title: string;
  model: string | null;
  workspace: string;
  mode: Mode;
  status: Status | null;
  updated_at: number;
}

export interface Attachment {
  id: string;
  media: { name: string; media_type: string; size: number };
}

/** What `upload` gave, or a file to upload. */
export type Attachable = Attachment | File;

export interface Message {
  id: string;
  role: "user" | "assistant" | "tool";
  text: string;
  run_id: string | null;
  attachments: Attachment[];
}

export interface Run {
  id: string;
  conversation_id: string;
  first_seq: number;
  status: Status;
  error: { kind: string; message: string } | null;
  usage: { fresh: number; cache_read: number; cache_write: number; output: number; estimated: boolean };
  cost_micro: number | null;
  updated_at: number;
}

export type Restored = Record<"restored" | "conflicts" | "not_covered" | "uncertain", string[]>;

/** An event as the server sent it. Only logged ones have `seq`. */
export interface Frame {
  type: string;
  seq?: number;
  at?: number;
  run_id?: string | null;
  call_id?: string;
  status?: Status;
  text?: string;
  parts?: { type: string; text?: string }[];
  [field: string]: unknown;
}

export interface YubaEvent {
  type: string;
  data: Frame;
  /** What it adds to the reply so far. A lost connection neither repeats nor drops any. */
  text: string;
  /** The reply so far was dropped, as after a retry, and `text` starts it anew. */
  restarted: boolean;
}

export interface Options {
  url?: string;
  key?: string;
  /** How long to retry after a lost connection, in seconds. */
  patience?: number;
}

export class YubaError extends Error {
  readonly kind: string;
  readonly status: number | undefined;
  readonly retryAfter: number | undefined;

  constructor(kind: string, message: string, status?: number, retryAfter?: number) {
    super(message);
    this.name = "YubaError";
    this.kind = kind;
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/** The server sends a heartbeat every 15 seconds, so a stream that is silent for this long is dead. */
const SILENCE_MS = 60_000;
const ENDINGS = ["done", "failed", "cancelled", "interrupted"];
const NO_ONE = "Nobody is there to answer. Use your best judgement, and say what you assumed.";
const id = encodeURIComponent;
const sleep = (seconds: number) => new Promise((wake) => setTimeout(wake, seconds * 1000));

export class Client {
  readonly url: string;
  readonly #headers: Record<string, string>;
  readonly #patience: number;
  #wasReached = false;

  constructor({ url = "http://127.0.0.1:15000", key, patience = 30 }: Options = {}) {
    this.url = url.trim().replace(/(\/api)?(\/v1)?\/*$/, "");
    this.#headers = key ? { authorization: `Bearer ${key.trim()}` } : {};
    this.#patience = patience;
  }

  /** Any route under /api/v1. A POST carries an idempotency key, so that it is safe to send again. */
  request<T = unknown>(method: string, path: string, body?: unknown): Promise<T> {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const isFile = body instanceof Blob;
    const type = isFile ? "application/octet-stream" : "application/json";
    const headers = { "content-type": type, ...(method === "POST" && { "idempotency-key": key }) };
    const init = { method, headers, body: isFile ? body : body === undefined ? null : JSON.stringify(body) };
    return this.#patiently(async () => {
      const text = await (await this.#fetch(path, init)).text();
      return (text ? JSON.parse(text) : undefined) as T;
    });
  }

  createConversation(settings: NewConversation = {}): Promise<Conversation> {
    return this.request("POST", "/conversations", settings);
  }

  /** The most recently active first. */
  async *conversations(): AsyncGenerator<Conversation> {
    for await (const page of this.#pages<Conversation>("/conversations")) yield* page;
  }

  async messages(conversationId: string): Promise<Message[]> {
    const pages: Message[][] = [];
    for await (const page of this.#pages<Message>(`/conversations/${id(conversationId)}/messages`)) pages.unshift(page);
    return pages.flat();
  }

  upload(file: File): Promise<Attachment> {
    return this.request("POST", `/uploads?name=${id(file.name)}`, file);
  }

  download(attachment: Attachment): Promise<Blob> {
    return this.#patiently(async () => (await this.#fetch(`/uploads/${id(attachment.id)}`, {})).blob());
  }

  /** Gives the run's id. */
  async send(
    conversationId: string,
    content: string,
    more: { steer?: boolean; schema?: object; attachments?: Attachable[] } = {},
  ) {
    const path = `/conversations/${id(conversationId)}/messages`;
    const attachments = (await this.#uploaded(more.attachments)).map((each) => each.id);
    return (await this.request<{ run_id: string }>("POST", path, { content, ...more, attachments })).run_id;
  }

  run(runId: string): Promise<Run> {
    return this.request("GET", `/runs/${id(runId)}`);
  }

  cancel(runId: string): Promise<Run> {
    return this.request("POST", `/runs/${id(runId)}/cancel`);
  }

  undo(runId: string): Promise<Restored> {
    return this.request("POST", `/runs/${id(runId)}/undo`);
  }

  /** Settles an approval with a decision, or a question with text. False if it had been settled elsewhere. */
  async answer({ data }: YubaEvent, answer: { decision?: Decision; text?: string }): Promise<boolean> {
    try {
      await this.request("POST", `/runs/${id(data.run_id ?? "")}/answer`, { call_id: data.call_id, ...answer });
      return true;
    } catch (error) {
      if (error instanceof YubaError && error.kind === "conflict") return false;
      throw error;
    }
  }

  /** Everything after this event, until the signal. A lost connection is made again, and goes on where it was. */
  async *events(conversationId: string, after = 0, signal?: AbortSignal): AsyncGenerator<YubaEvent> {
    const eventFor = replyKeeper();
    for (let last = after; ; await sleep(0.1)) {
      const path = `/conversations/${id(conversationId)}/events?after=${last}`;
      const response = await this.#patiently(() => this.#fetch(path, { signal: signal ?? null }), signal);
      for await (const frame of framesIn(response)) {
        last = frame.seq ?? last;
        yield eventFor(frame);
      }
    }
  }

  /** One run's events, from its start up to its end. */
  async *follow(runId: string, signal?: AbortSignal): AsyncGenerator<YubaEvent> {
    const run = await this.run(runId);
    let itsTurn = false;
    for await (const event of this.events(run.conversation_id, run.first_seq - 1, signal)) {
      const { data } = event;
      const status = data.run_id === runId && data.type === "run_status" ? data.status : undefined;
      if (status) itsTurn = status !== "queued";
      if (data.run_id === runId || (itsTurn && data.seq === undefined)) yield event;
      // A run that failed, or was interrupted, may have been continued since.
      if (status && ENDINGS.includes(status) && (await this.run(runId)).updated_at <= (data.at ?? 0)) return;
    }
  }

  /** Sends a message, and waits for the answer. What `approve` does not allow is denied. Throws if the run fails. */
  async ask(
    content: string,
    {
      conversationId,
      approve,
      attachments: files,
    }: {
      conversationId?: string;
      approve?: (request: YubaEvent) => boolean | Promise<boolean>;
      attachments?: Attachable[];
    } = {},
  ): Promise<{ text: string; run: Run }> {
    const attachments = await this.#uploaded(files);
    const runId = await this.send(conversationId ?? (await this.createConversation()).id, content, { attachments });
    let text = "";
    let reply: number | undefined;
    for await (const event of this.follow(runId)) {
      if (event.type === "assistant_message") [text, reply] = [textOf(event.data), event.data.seq];
      if (event.type === "translated" && event.data.message === reply) text = event.data.text || text;
      if (event.type === "approval_asked" && approve) {
        await this.answer(event, { decision: (await approve(event)) ? "once" : "deny" });
      } else if (event.type === "approval_asked" || event.type === "question_asked") {
        await this.answer(event, { decision: "deny", text: NO_ONE });
      }
    }
    const run = await this.run(runId);
    if (run.status === "done") return { text, run };
    throw new YubaError(run.error?.kind ?? run.status, run.error?.message ?? `The run was ${run.status}.`);
  }

  #uploaded(files: Attachable[] = []): Promise<Attachment[]> {
    return Promise.all(files.map((each) => ("media" in each ? each : this.upload(each))));
  }

  async *#pages<T>(path: string): AsyncGenerator<T[]> {
    for (let cursor: string | null = ""; cursor !== null; ) {
      const query: string = `?limit=200${cursor && `&cursor=${id(cursor)}`}`;
      const page = await this.request<{ items: T[]; next: string | null }>("GET", path + query);
      yield page.items;
      cursor = page.next;
    }
  }

  async #fetch(path: string, init: RequestInit): Promise<Response> {
    const headers = { ...this.#headers, ...init.headers };
    const response = await fetch(`${this.url}/api/v1${path}`, { ...init, headers, redirect: "error" });
    this.#wasReached = true;
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({}));
    const message = error?.message ?? `${this.url} answered HTTP ${response.status}, and not as Yuba would.`;
    const wait = Number(response.headers.get("retry-after")) || undefined;
    throw new YubaError(error?.kind ?? "unreachable", message, response.status, wait);
  }

  async #patiently<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const deadline = Date.now() + this.#patience * 1000;
    for (let wait = 0.2; ; wait = Math.min(2 * wait, 2)) {
      try {
        return await work();
      } catch (cause) {
        signal?.throwIfAborted();
        const unreachable = new YubaError("unreachable", `Cannot reach ${this.url}: ${cause}. Is Yuba running there?`);
        const error = cause instanceof YubaError ? cause : unreachable;
        const isPassing =
          error.kind === "rate_limited" || (error.kind === "unreachable" && (error.status ?? 502) >= 502);
        const seconds = error.retryAfter ?? wait;
        // An address that has never answered is more likely wrong than down.
        if (!isPassing || !this.#wasReached || Date.now() + seconds * 1000 > deadline) throw error;
        await sleep(seconds);
      }
    }
  }
}

/** Yuba sends each frame as one `data:` line. It ends quietly if the connection does. */
async function* framesIn(response: Response): AsyncGenerator<Frame> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const close = () => reader?.cancel().catch(() => {});
  try {
    for (let unfinished = ""; reader; ) {
      const silence = setTimeout(close, SILENCE_MS);
      const chunk = await reader.read().catch(() => undefined);
      clearTimeout(silence);
      if (!chunk || chunk.done) return;
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    await close();
  }
}

function replyKeeper(): (frame: Frame) => YubaEvent {
  let shown = "";
  return (data) => {
    const { type } = data;
    if (!["delta", "partial", "assistant_message", "retrying"].includes(type)) {
      return { type, data, text: "", restarted: false };
    }
    if (type === "delta") {
      shown += data.text;
      return { type, data, text: data.text ?? "", restarted: false };
    }
    const whole = type === "partial" ? (data.text ?? "") : textOf(data);
    const isMore = whole.startsWith(shown) || !(whole || shown.trim());
    const text = isMore ? whole.slice(shown.length) : whole;
    shown = type === "partial" ? whole : "";
    return { type, data, text, restarted: !isMore };
  };
}

function textOf({ parts = [] }: Frame): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n\n");
}
