import { messageOf } from "../format.ts";
import { operations, type Reply, type Request } from "./operations.ts";
import { init } from "./platform.ts";

async function answer({ id, operation, parameters }: Request): Promise<Reply> {
  try {
    await init();
    return { id, result: await Reflect.apply(operations[operation], undefined, parameters) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

addEventListener("message", async (event: MessageEvent<Request>) => postMessage(await answer(event.data)));
