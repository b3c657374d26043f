// A page's end of the worker in which the C++ runs.

import type { Frame, FromWorker, JournalPart, NamedBytes, Order, ToWorker } from "./protocol";

let compiled: Promise<WebAssembly.Module> | undefined;

export const bytesOfBase64 = (letters: string): Uint8Array<ArrayBuffer> => {
  const text = atob(letters);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) bytes[index] = text.charCodeAt(index);
  return bytes;
};

async function compileCore(): Promise<WebAssembly.Module> {
  const stream = new Blob([bytesOfBase64(PACKED_CORE)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class Session {
  /** The latest of each part of the frames. */
  state: Frame = {};
  onJournal?: (part: JournalPart) => void;
  onOpening?: () => void;

  /** Rejects if the engine's name is wrong, or this browser cannot run warlife. */
  readonly started: Promise<unknown>;

  private readonly worker: Worker;
  private readonly watchers = new Set<(changes: Frame) => void>();
  private readonly questions = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private asked = 0;
  private ending?: Error;

  constructor(engine: string, isPage: boolean) {
    const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    this.worker = new Worker(source);
    this.worker.onmessage = (event: MessageEvent<FromWorker>) => this.receive(event.data);
    this.worker.onerror = (event) => this.crash(event.message || "this page may not start a worker");
    (compiled ??= compileCore()).then(
      (core) => this.post({ core }),
      (error) => this.crash(`this browser cannot run its WebAssembly: ${messageOf(error)}`),
    );
    this.started = this.ask({ order: "start", engine, is_page: isPage }).finally(() => URL.revokeObjectURL(source));
  }

  /** A failure becomes a notice. */
  tell(order: Order): void {
    this.post({ order });
  }

  /** Resolves once the order, and all before it, are done. */
  ask<Value = unknown>(order: Order, files?: NamedBytes[]): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      this.questions.set(++this.asked, { resolve, reject });
      this.post({ order, question: this.asked, files });
    });
  }

  /** The state once it shows all that has been answered. Frames go at the screen's pace, and answers do not. */
  async settled(): Promise<Frame> {
    await this.ask({ order: "frame" }).catch(() => undefined);
    return this.state;
  }

  /** Returns what ends the watching. */
  watch(watcher: (changes: Frame) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** Shows a notice of the page's own. */
  notify(text: string, isError = true): void {
    this.show({ notice: { text, is_error: isError, time: performance.now() } });
  }

  end(reason = "the world has been closed"): void {
    this.worker.terminate();
    this.ending = new Error(reason);
    for (const question of this.questions.values()) question.reject(this.ending);
    this.questions.clear();
  }

  private post(message: ToWorker): void {
    if ("order" in message && message.order.order === "open") this.onOpening?.();
    this.worker.postMessage(message);
  }

  private crash(cause: string): void {
    this.end(`warlife has stopped: ${cause}`);
    this.show({ task: null });
    this.notify(`warlife has stopped: ${cause}`);
  }

  private show(changes: Frame): void {
    this.state = { ...this.state, ...changes };
    for (const watcher of this.watchers) watcher(changes);
  }

  private receive(message: FromWorker): void {
    if ("frame" in message) {
      this.show(message.frame);
      // The worker does not run ahead of this, so a hidden page costs no frames.
      requestAnimationFrame(() => this.post({ shown: true }));
    } else if ("answer" in message) {
      const question = this.questions.get(message.answer);
      this.questions.delete(message.answer);
      if (message.error === undefined) question?.resolve(message.value);
      else question?.reject(new Error(message.error));
    } else if ("journal" in message) {
      this.onJournal?.(message.journal);
    } else {
      this.crash(message.crash);
    }
  }
}
