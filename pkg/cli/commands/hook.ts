import { checkWork } from "../../hook/check.ts";
import { answers, type Client, CLIENT_NAMES, clientOf, CLIENTS } from "../../hook/clients.ts";
import { readEvent, type Stop, stopOf } from "../../hook/event.ts";
import { UserError } from "../../project/errors.ts";
import type { ExitCode } from "../exit-code.ts";
import { failureText } from "../failure.ts";
import type { Invocation } from "../invocation.ts";
import { optimiseSparingly } from "../optimiser.ts";
import { printSanitizedError, stdout } from "../terminal.ts";

function unknownEvent(names: typeof CLIENT_NAMES): UserError {
  const known = names.map((name) => `${CLIENTS[name].events.join(" or ")} of ${name}`);
  return new UserError(`ax-check hook does not answer this event, only ${known.join("; ")}`);
}

/** Clients hide standard error, and a hook that fails unseen would pass for one that finds nothing. */
async function warnOnce(client: Client, stop: Stop, error: unknown): Promise<object | undefined> {
  const text = failureText(error);
  printSanitizedError(text);
  const { untold } = await import("../../hook/untold.ts");
  const isNews = untold(stop, stop.folders[0], [text]).size > 0;
  return isNews ? client.warn?.(`ax-check could not check this work: ${text}`) : undefined;
}

/** What this throws is exit 0 too: see main.ts. */
export async function run(invocation: Invocation): Promise<ExitCode> {
  const name = invocation.choice("client", CLIENT_NAMES);
  if (invocation.operands.length > 0) throw new UserError("hook takes no path; the event says where the agent works");
  const event = await readEvent();
  const client = name ? CLIENTS[name] : clientOf(event);
  if (!client || !answers(client, event)) throw unknownEvent(name ? [name] : CLIENT_NAMES);

  const stop = stopOf(event);
  let answer: object | undefined;
  try {
    optimiseSparingly();
    const message = stop.canMend ? await checkWork(stop) : undefined;
    if (message) answer = client.hold(message);
  } catch (error) {
    answer = await warnOnce(client, stop, error);
  }
  stdout.write(answer ? `${JSON.stringify(answer)}\n` : client.silence);
  return 0;
}
