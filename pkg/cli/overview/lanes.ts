import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { failedPart, type OverviewJob, type Part } from "./parts.ts";

/** Each thread may hold a few hundred megabytes of a large repository. */
const MAX_THREADS = 16;

/** Takes jobs from the queue until it is empty. A thread that dies costs only the job that it had. */
async function runLane(queue: IterableIterator<OverviewJob>, take: (parts: Part[]) => void): Promise<void> {
  let worker: Worker | undefined;
  try {
    for (const job of queue) {
      worker ??= new Worker(new URL("./overview-thread.cjs", import.meta.url));
      worker.postMessage(job, []);
      const [parts] = await once(worker, "message").catch((error: unknown) => {
        worker = undefined;
        return [[failedPart(job, error)]];
      });
      take(parts);
    }
  } finally {
    await worker?.terminate();
  }
}

/** Checks repositories on all cores. `take` gets each as it is done. */
export async function checkAll(jobs: readonly OverviewJob[], take: (parts: Part[]) => void): Promise<void> {
  const queue = jobs.values();
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MAX_THREADS) }, () => runLane(queue, take)));
}
