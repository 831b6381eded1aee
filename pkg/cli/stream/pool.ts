import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Batch } from "./batches.ts";
import { type BatchResult, type Job, lintBatch } from "./lint-batch.ts";

/** Each thread holds its own heap and WebAssembly memory. More than this would pass 1 GB. */
const MAX_THREADS = 12;

interface Thread {
  worker: Worker;
  /** A thread answers in the order that it was asked. */
  waiting: { resolve(result: BatchResult): void; reject(error: unknown): void }[];
}

/** Lints the batches of one file on all cores. */
export class Pool {
  readonly size = Math.min(availableParallelism(), MAX_THREADS);
  readonly #job: Job;
  readonly #threads: Thread[] = [];
  #isFirst = true;

  constructor(job: Job) {
    this.#job = job;
  }

  async lint(batch: Batch): Promise<BatchResult> {
    // A small file is done before a thread would have started, and a wrong option fails here with its own message.
    if (this.#isFirst) {
      this.#isFirst = false;
      return lintBatch(batch, this.#job);
    }
    const [idlest] = this.#threads.toSorted((a, b) => a.waiting.length - b.waiting.length);
    const thread =
      idlest && (idlest.waiting.length === 0 || this.#threads.length >= this.size) ? idlest : this.#start();
    return new Promise((resolve, reject) => {
      thread.waiting.push({ resolve, reject });
      thread.worker.postMessage(batch, []);
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }

  #start(): Thread {
    const worker = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: this.#job,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    const thread: Thread = { worker, waiting: [] };
    worker.on("message", (result: BatchResult) => thread.waiting.shift()?.resolve(result));
    worker.on("error", (error) => thread.waiting.splice(0).forEach(({ reject }) => reject(error)));
    this.#threads.push(thread);
    return thread;
  }
}
