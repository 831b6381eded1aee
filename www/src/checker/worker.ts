import { messageOf } from "../format.ts";
import { comparisonOperations } from "./comparison.ts";
import { operations as workspaceOperations } from "./operations.ts";
import { init } from "./platform.ts";

const operations = { ...workspaceOperations, ...comparisonOperations };

export type Operations = typeof operations;

export interface Request {
  id: number;
  operation: keyof Operations;
  parameters: unknown[];
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };

async function answer({ id, operation, parameters }: Request): Promise<Reply> {
  try {
    await init();
    return { id, result: await Reflect.apply(operations[operation], undefined, parameters) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

addEventListener("message", async (event: MessageEvent<Request>) => postMessage(await answer(event.data)));
