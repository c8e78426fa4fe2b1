// The page's end of the protocol that session/api describes.
import type { Document, Methods, Reply, Request } from "../protocol.gen";
import { Signal } from "./signal";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];
export type Result<M extends Method> = Methods[M]["result"];

export interface Question<M extends Method = Method> {
  method: M;
  params: Params<M>;
  revision?: Revision;
  /** An abandoned question is never answered. */
  stale?: AbortSignal;
  onEvent?(event: Methods[M]["event"]): void;
}

export interface Revision {
  readonly serial: number;
  readonly document: Document;
}

/** What answers the page's questions: a server, or a recording of one. */
export interface Oracle {
  ask<M extends Method>(question: Question<M>): Promise<Result<M>>;
  close(revision: Revision): void;
}

export class Failure extends Error {
  constructor(
    message: string,
    readonly crash = false,
  ) {
    super(message);
  }
}

interface Pending {
  question: Question;
  resolve(result: unknown): void;
  reject(failure: Failure): void;
}

export const offline = new Signal(false);

const messageTooBig = 1009;

export class Connection implements Oracle {
  private socket = this.connect();
  private pending = new Map<number, Pending>();
  /** The revisions that this socket's server has. */
  private sent = new Set<Revision>();
  private lastId = 0;
  private failures = 0;

  constructor(private maxBytes: number) {}

  ask<M extends Method>(question: Question<M>): Promise<Result<M>> {
    return new Promise((resolve, reject) => {
      if (question.stale?.aborted) return;
      const id = ++this.lastId;
      this.pending.set(id, { question, resolve, reject });
      question.stale?.addEventListener("abort", () => this.cancel(id));
      this.transmit(id, question);
    });
  }

  close(revision: Revision): void {
    for (const [id, { question }] of this.pending) if (question.revision === revision) this.pending.delete(id);
    if (this.sent.delete(revision)) this.send({ id: 0, method: "close", revision: revision.serial });
  }

  private cancel(id: number): void {
    if (this.pending.delete(id)) this.send({ id, method: "cancel" });
  }

  private connect(): WebSocket {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`);
    socket.onopen = () => {
      offline.value = false;
      for (const [id, { question }] of this.pending) this.transmit(id, question);
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data as string) as Reply);
    socket.onclose = ({ code }) => {
      if (code === messageTooBig) for (const id of this.pending.keys()) this.refuse(id);
      offline.value = true;
      this.sent.clear();
      // The jitter keeps a whole class from coming back at once.
      const delay = Math.min(100 * 2 ** this.failures++, 3000) * (0.5 + Math.random());
      setTimeout(() => (this.socket = this.connect()), delay);
    };
    return socket;
  }

  private transmit(id: number, { method, params, revision }: Question): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    const request: Request = { id, method, params, revision: revision?.serial };
    if (!revision || this.sent.has(revision)) return this.send(request);
    if (revision.document.source.length > this.maxBytes) return this.refuse(id);
    this.send({ ...request, document: { ...revision.document, source: "" } });
    this.socket.send(revision.document.source);
    this.sent.add(revision);
  }

  private send(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  private refuse(id: number): void {
    const limit = this.maxBytes.toLocaleString("en");
    this.receive({ id, failure: { message: `the document is past this server's limit of ${limit} bytes` } });
  }

  private receive({ id, event, result, failure }: Reply): void {
    this.failures = 0;
    const pending = this.pending.get(id);
    if (event !== undefined) return pending?.question.onEvent?.(event as never);
    this.pending.delete(id);
    if (failure) pending?.reject(new Failure(failure.message, failure.crash));
    else pending?.resolve(result);
  }
}
