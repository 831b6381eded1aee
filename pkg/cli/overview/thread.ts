import { parentPort } from "node:worker_threads";
import { type OverviewJob, partsOf } from "./parts.ts";

parentPort?.on("message", async (job: OverviewJob) => parentPort?.postMessage(await partsOf(job), []));
