import type { Operations, Reply, Request } from "../checker/worker.ts";

const waiting = new Map<number, (reply: Reply) => void>();
let worker: Worker | undefined;
let lastId = 0;

function startWorker(): Worker {
  const started = new Worker(new URL("../checker/worker.ts", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data));
  started.addEventListener("error", (event) => {
    // The next call starts another.
    started.terminate();
    worker = undefined;
    for (const [id, settle] of waiting) settle({ id, error: event.message || "the checker could not be loaded" });
  });
  return started;
}

/** Runs an operation in the worker. */
export function call<Name extends keyof Operations>(
  operation: Name,
  ...parameters: Parameters<Operations[Name]>
): Promise<Awaited<ReturnType<Operations[Name]>>> {
  return new Promise((resolve, reject) => {
    const request: Request = { id: ++lastId, operation, parameters };
    waiting.set(request.id, (reply) => {
      waiting.delete(reply.id);
      if ("error" in reply) reject(new Error(reply.error));
      else resolve(reply.result as Awaited<ReturnType<Operations[Name]>>);
    });
    (worker ??= startWorker()).postMessage(request, []);
  });
}
