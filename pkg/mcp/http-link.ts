import type { JSONRPCMessage, StreamableHTTPClientTransport, Transport } from "@modelcontextprotocol/client";
import type { HttpConnection } from "./connection.ts";
import { Failure } from "./errors.ts";
import { type Fetch, guardedFetch } from "./guarded-fetch.ts";
import { type Greeting, greetModernFirst, initialize, isModernError } from "./handshake.ts";
import { credentialsIn, transportFailure } from "./http-failures.ts";
import type { Link, Watch } from "./listing.ts";
import { percentDecoded } from "./percent-decoded.ts";
import { basicCredentials } from "./secrets.ts";
import { Session } from "./session.ts";
import { within } from "./waiting.ts";

const GOODBYE_MS = 1000;

/** Whether a failed POST leaves room for a server of the old HTTP+SSE transport, which takes only GET at its URL. */
function mayBeOldTransport(error: unknown): error is Failure {
  if (!(error instanceof Failure) || isModernError(error)) return false;
  // In a browser, a 404 without CORS headers looks like no server at all.
  return error.code === "unreachable" || [400, 404, 405].includes(error.details.status ?? 0);
}

/** For a caller that can sign in. */
interface Access {
  isSignedIn: boolean;
  /** Hears of each 401. */
  onDenial(response: Response): void;
}

/** Streamable HTTP, or else the old HTTP+SSE, over the official SDK's transports. */
export class HttpLink implements Link {
  readonly #url: URL;
  readonly #headers: Headers;
  readonly #watch: Watch;
  readonly #fetch: Fetch;
  readonly #transports: Transport[] = [];
  #streamable: StreamableHTTPClientTransport | undefined;
  /** Why Streamable HTTP failed, for as long as the next way of asking has shown no sign of life. */
  #refusal: Failure | undefined;
  #closed = false;

  constructor({ url, headers }: HttpConnection, watch: Watch, access?: Access) {
    this.#url = new URL(url);
    this.#headers = new Headers(headers);
    const { username, password } = this.#url;
    if ((username || password) && !this.#headers.has("authorization")) {
      const credentials = basicCredentials(`${percentDecoded(username)}:${percentDecoded(password)}`);
      this.#headers.set("authorization", `Basic ${credentials}`);
    }
    // `fetch` refuses a URL that has credentials, and repeats them in its error.
    this.#url.username = this.#url.password = "";
    this.#watch = watch;
    this.#fetch = guardedFetch(watch, access?.isSignedIn ? "login" : credentialsIn(this.#headers), access?.onDenial);
  }

  async open(): Promise<{ session: Session; greeting: Greeting }> {
    const sdk = await import("@modelcontextprotocol/client");
    const requestInit = { headers: this.#headers };
    try {
      this.#streamable = new sdk.StreamableHTTPClientTransport(this.#url, { requestInit, fetch: this.#fetch });
      const session = await this.#start(this.#streamable);
      return { session, greeting: await greetModernFirst(session, (refusal) => (this.#refusal = refusal)) };
    } catch (error) {
      if (!mayBeOldTransport(error)) throw error;
      this.#refusal = error;
    }

    const transport = new sdk.SSEClientTransport(this.#url, { requestInit, fetch: this.#fetchNotingDenial });
    const session = await this.#start(transport).catch(() => Promise.reject(this.#refusal));
    this.#refusal = undefined;
    // oxlint-disable-next-line unicorn/prefer-add-event-listener -- a transport is no EventTarget
    transport.onerror = (error) => {
      const advice = "Look in the server's log for a crash.";
      if (error instanceof sdk.SseError)
        this.#watch.fail(new Failure("closed", "it closed its event stream", { advice }));
    };
    return { session, greeting: await initialize(session) };
  }

  explainSilence(cause: string): Failure {
    const advice = "Check that the URL is the server's MCP endpoint.";
    return this.#refusal ?? new Failure("timeout", cause, { advice, lacks: ["time"] });
  }

  async close(succeeded: boolean): Promise<void> {
    this.#closed = true;
    // The list is in hand, and a session that is not ended will expire.
    if (succeeded && this.#streamable)
      await within(
        GOODBYE_MS,
        this.#streamable.terminateSession().catch(() => {}),
      );
    await Promise.all(this.#transports.map((transport) => transport.close()));
  }

  /** The old transport hides why its stream did not open, and a 401 there says more than the POST's 405. */
  readonly #fetchNotingDenial: Fetch = (url, init) =>
    this.#fetch(url, init).catch((error: unknown) => {
      if (error instanceof Failure && (error.code === "unauthorized" || error.code === "redirect"))
        this.#watch.fail(error);
      throw error;
    });

  async #start(transport: Transport): Promise<Session> {
    // The listing may have timed out meanwhile, and nothing would close this transport.
    if (this.#closed) throw new Error("The listing has ended");
    this.#transports.push(transport);
    const session = new Session({
      send: (message, onRequestStreamEnd) =>
        transport.send(message as JSONRPCMessage, { onRequestStreamEnd }).catch((error: unknown) => {
          throw transportFailure(error);
        }),
      setProtocolVersion: (version) => transport.setProtocolVersion?.(version),
    });
    // oxlint-disable-next-line unicorn/prefer-add-event-listener -- a transport is no EventTarget
    transport.onmessage = (message) => session.receive(message);
    await transport.start();
    return session;
  }
}
