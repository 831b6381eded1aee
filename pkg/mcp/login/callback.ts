import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { errorCode } from "../../project/errors.ts";
import { parseHttpUrl } from "../connection.ts";
import { Failure } from "../errors.ts";
import { LONGEST_TIMEOUT_MS } from "../limits.ts";
import { within } from "../waiting.ts";

const HOST = "127.0.0.1";
const AGAIN = "Run the command again, and use the address that it prints.";

export interface Grant {
  code: string;
  /** The authorisation server that says it sent the code. */
  iss: string | undefined;
}

function reply(response: ServerResponse, status: number, text: string): ServerResponse {
  const headers = { "Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store", Connection: "close" };
  return response.writeHead(status, headers).end(`${text}\n`);
}

/** Where the browser comes back to, once. It listens on loopback alone. */
export class Callback {
  readonly state = randomBytes(24).toString("base64url");
  readonly #server = createServer((request, response) => this.#receive(request, response));
  readonly #url: URL;
  readonly #hasFixedPort: boolean;
  #settle!: (outcome: Grant | Failure) => void;
  readonly #outcome = new Promise<Grant | Failure>((resolve) => (this.#settle = resolve));

  /** Without `redirectUri`, it takes any free port. */
  constructor(redirectUri: string | undefined) {
    const url = parseHttpUrl(redirectUri ?? `http://${HOST}/callback`);
    if (url?.protocol !== "http:" || ![HOST, "localhost"].includes(url.hostname)) {
      throw new Failure("unauthorized", `its redirect address is not on http://${HOST} or http://localhost`, {
        advice: "Correct it in the server's entry, or give --callback-port.",
      });
    }
    this.#url = url;
    this.#hasFixedPort = url.port !== "";
  }

  /** Gives the redirect address. */
  async listen(): Promise<string> {
    try {
      await once(this.#server.listen(Number(this.#url.port), HOST), "listening");
    } catch (error) {
      throw new Failure("unauthorized", `no port could be opened for the redirect (${errorCode(error)})`, {
        advice: this.#hasFixedPort ? `End the program that uses port ${this.#url.port}.` : AGAIN,
      });
    }
    this.#url.port = String((this.#server.address() as AddressInfo).port);
    return this.#url.href;
  }

  async grant(patienceMs: number): Promise<Grant> {
    const outcome = await within(Math.min(patienceMs, LONGEST_TIMEOUT_MS), this.#outcome);
    if (outcome instanceof Failure) throw outcome;
    if (outcome) return outcome;
    throw new Failure("timeout", `the sign-in was not finished within ${patienceMs / 1000} s`, {
      advice: "Open the address in a browser on this computer. For more time, raise --timeout.",
    });
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #receive(request: IncomingMessage, response: ServerResponse): void {
    const url = parseHttpUrl(this.#url.origin + request.url);
    const outcome = request.method === "GET" && url?.pathname === this.#url.pathname && this.#read(url.searchParams);
    if (!outcome) return void reply(response, 404, "Not found.");
    // The page is sent first, since the outcome closes the server.
    response.once("close", () => this.#settle(outcome));
    if (outcome instanceof Failure) reply(response, 400, "ax-check was not signed in. The terminal says why.");
    else reply(response, 200, "ax-check has your answer. You can close this tab.");
  }

  #read(query: URLSearchParams): Grant | Failure | undefined {
    const [code, error] = [query.get("code"), query.get("error")];
    if (!code && !error) return undefined;
    if (query.get("state") !== this.state) {
      return new Failure("unauthorized", "the answer has the wrong state, so it is not to this sign-in", {
        advice: AGAIN,
      });
    }
    if (code && !error) return { code, iss: query.get("iss") ?? undefined };
    return new Failure("unauthorized", "the sign-in was refused", {
      said: [error, query.get("error_description")].filter(Boolean).join(": "),
      advice: "Allow the access in the browser, with an account that may use this server.",
    });
  }
}
