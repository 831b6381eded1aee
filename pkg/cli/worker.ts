import { parentPort, workerData } from "node:worker_threads";
import type { Batch } from "./stream/batches.ts";
import { type Job, lintBatch } from "./stream/lint-batch.ts";

parentPort?.on("message", (batch: Batch) => parentPort?.postMessage(lintBatch(batch, workerData as Job), []));
