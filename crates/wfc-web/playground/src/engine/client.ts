/** The page's side of a worker. Ending the worker cancels anything, however deep in a solve it is. */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import moduleUrl from "wfc-kit/wfc.wasm?url";
import { notice } from "../state/store";
import type { Calls } from "./worker";

/** Compiled once, so that a new worker starts at once. */
const compiled = fetch(moduleUrl).then(async (file) =>
  WebAssembly.compile(await file.arrayBuffer()),
);

export class Cancelled extends Error {}

interface Running {
  worker: Worker;
  ready: Promise<Remote<Calls>>;
}

export class Engine {
  /** How many calls are under way. */
  readonly calls = signal(0);
  /** The share of the cells that a long solve has decided. */
  readonly progress = signal<number | undefined>(undefined);
  #running?: Running;
  #stop = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();

  /** Makes a call once those before it have ended. */
  run<T>(call: (worker: Remote<Calls>) => Promise<T>): Promise<T> {
    const { signal } = this.#stop;
    this.calls.value = this.calls.peek() + 1;
    const result = this.#queue.then(() => this.#attempt(call, signal));
    this.#queue = result.catch(() => {});
    return result.finally(() => {
      this.calls.value -= 1;
      this.progress.value = undefined;
    });
  }

  /** Ends every call, each of which rejects with `Cancelled`. */
  cancel() {
    this.#stop.abort(new Cancelled());
    this.#stop = new AbortController();
    this.#discard();
  }

  /** Waits for the calls to end, and cancels them if they take longer than this. */
  async settle(milliseconds: number) {
    const impatience = setTimeout(() => this.cancel(), milliseconds);
    await this.#queue;
    clearTimeout(impatience);
  }

  #attempt<T>(call: (worker: Remote<Calls>) => Promise<T>, stop: AbortSignal) {
    stop.throwIfAborted();
    this.#running ??= this.#start();
    const { worker, ready } = this.#running;
    return new Promise<T>((resolve, reject) => {
      stop.onabort = () => reject(stop.reason);
      worker.onerror = () => reject(new Error("The solver could not be loaded."));
      ready.then(call).then(resolve, reject);
    }).catch((error) => {
      // Only the library's own errors leave the module in a state to go on.
      if (error?.name !== "WfcError" && this.#running?.worker === worker) this.#discard();
      throw error;
    });
  }

  #start(): Running {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => {
      if ("progress" in data) this.progress.value = data.progress;
    });
    const remote = wrap<Calls>(worker);
    return { worker, ready: compiled.then((module) => remote.init(module)).then(() => remote) };
  }

  #discard() {
    this.#running?.worker.terminate();
    this.#running = undefined;
  }
}

/** Follows the work in hand. */
export const solver = new Engine();
/** Imports, exports and previews, which an edit must not cancel. */
export const errands = new Engine();

export function messageOf(error: unknown) {
  if (!(error instanceof Error)) return String(error);
  const isTrap = error.name === "RuntimeError";
  return isTrap
    ? `The solver stopped, most likely for want of memory (${error.message}).`
    : error.message;
}

export function report(error: unknown) {
  if (!(error instanceof Cancelled)) notice.value = messageOf(error);
}
