import { auth, extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import { isHeaderValue, type OAuthClient } from "../connection.ts";
import { Failure } from "../errors.ts";
import { type Fetch, metered } from "../guarded-fetch.ts";
import { networkFailure } from "../http-failures.ts";
import { isFitForLogin } from "./addresses.ts";
import { Callback } from "./callback.ts";
import { flowFailure } from "./flow-failures.ts";
import { MemoryProvider } from "./provider.ts";

const MAX_REPLY_BYTES = 1024 * 1024;

export interface SignInRequest {
  server: URL;
  /** The server's 401, which may say where to sign in and for which scope. */
  denial: Response;
  client: OAuthClient;
  /** For each request. */
  timeoutMs: number;
  /** For the user. */
  patienceMs: number;
  show(page: URL): Promise<void>;
  /** Hears of each value that no message may repeat. */
  onSecret(secret: string): void;
}

function assertFit(url: URL, server: URL): void {
  if (isFitForLogin(url, server)) return;
  throw new Failure("unauthorized", "the sign-in would use an address that is not HTTPS", {
    said: url.href,
    advice: "Plain HTTP is used only when the server and the sign-in are both on this computer.",
  });
}

/** It carries none of the server's headers, since the authorisation server is another party. */
function flowFetch(server: URL, timeoutMs: number): Fetch {
  return async (address, init) => {
    const url = new URL(address);
    assertFit(url, server);
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(url, { ...init, redirect: "manual", signal }).catch((error: unknown) => {
      const { code, message, details } = signal.aborted
        ? new Failure("timeout", `no answer came within ${timeoutMs / 1000} s`, {
            advice: "Try again, or raise --timeout.",
          })
        : networkFailure(error);
      throw new Failure(code, `at ${url.host}, ${message}`, details);
    });
    let bytesLeft = MAX_REPLY_BYTES;
    return metered(response, { accept: (bytes) => (bytesLeft -= bytes) >= 0 });
  };
}

/** Takes the user through the SDK's authorisation code flow, and gives the access token. It throws Failures. */
export async function signIn(request: SignInRequest): Promise<string> {
  const { server, client, onSecret } = request;
  assertFit(server, server);
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(request.denial);
  // The URL's credentials and query are for the server alone.
  const serverUrl = server.origin + server.pathname;
  const options = {
    serverUrl,
    resourceMetadataUrl,
    scope: client.scope ?? scope,
    fetchFn: flowFetch(server, request.timeoutMs),
  };

  const callback = new Callback(client.redirectUri);
  const provider = new MemoryProvider(client, await callback.listen(), callback.state);
  try {
    await auth(provider, options);
    const page = provider.authorizationUrl as URL;
    assertFit(page, server);
    await request.show(page);
    const { code, iss } = await callback.grant(request.patienceMs);
    onSecret(code);
    await auth(provider, { ...options, authorizationCode: code, iss });
    if (provider.accessToken && isHeaderValue(provider.accessToken)) return provider.accessToken;
    throw new Error("The token cannot be sent in a header");
  } catch (error) {
    onSecret(provider.codeVerifier());
    onSecret(provider.clientInformation()?.client_secret ?? "");
    throw flowFailure(error, provider);
  } finally {
    callback.close();
  }
}
