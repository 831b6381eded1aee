import { Failure, type Lack } from "./errors.ts";
import { isObject, member, textOf, tryParse } from "./json.ts";
import { rpcDetails } from "./session.ts";

const ENDPOINT_ADVICE = "Give the server's MCP endpoint, which often ends in /mcp or /sse.";
const LONGEST_QUOTED_BODY = 16 * 1024;

const NETWORK_FAULTS: [code: RegExp, cause: string, advice: string][] = [
  [/^ECONNREFUSED$/, "the connection was refused", "Check that the server is running, and on that port."],
  [/^(?:ENOTFOUND|EAI_AGAIN)$/, "its host name was not found", "Check the URL's spelling, and your network."],
  [
    /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/,
    "its TLS certificate is not trusted",
    "For a private CA, set NODE_EXTRA_CA_CERTS to its PEM file.",
  ],
  [/^ERR_SSL_/, "the TLS handshake failed", "If the server speaks plain HTTP, use http:// in the URL."],
];

/** Why `fetch` itself failed, or a body broke off. */
export function networkFailure(error: unknown): Failure {
  const code = textOf(member(error, "cause", "code")) ?? "";
  const said = textOf(member(error, "cause", "message"));
  if (/^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(code)) {
    const advice = "Look in the server's log for a crash, and check whether it wants http:// or https://.";
    return new Failure("closed", "it closed the connection before it had answered", { advice });
  }
  if (said === "bad port") {
    const advice = "Check the port. If it is right, move the server to another.";
    return new Failure("unreachable", "the connection was refused, since fetch blocks that port", { advice });
  }
  if (code.startsWith("HPE_")) return new Failure("not-mcp", "it does not speak HTTP", { advice: ENDPOINT_ADVICE });
  const [, cause, advice] = NETWORK_FAULTS.find(([pattern]) => pattern.test(code)) ?? [];
  if (cause && advice) return new Failure("unreachable", cause, { advice });
  // A browser tells a page nothing more, on purpose.
  if (member(error, "cause") === undefined) {
    return new Failure("unreachable", "the server is not there, or it does not allow this page (CORS)", {
      advice: "Check that it is running, and that it sends CORS headers.",
    });
  }
  return new Failure("unreachable", "the connection failed", { said, advice: "Check the URL, and your network." });
}

/** Why one of the SDK's transports could not use a reply. */
export function transportFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof TypeError) return networkFailure(error);
  const isPage = /html/i.test(textOf(member(error, "data", "contentType")) ?? "");
  const cause = isPage ? "it answered with a web page, not with MCP" : "its reply is not an MCP message";
  return new Failure("not-mcp", cause, { advice: ENDPOINT_ADVICE });
}

export function redirectFailure(target: URL | undefined, status: number): Failure {
  if (!target) {
    return new Failure("redirect", "it redirects, and a browser does not say where to", {
      advice: "Headers never follow such a redirect. Give the final URL; often only a closing slash differs.",
    });
  }
  return new Failure("redirect", "it redirects to another origin", {
    said: `Location: ${target.href}`,
    advice: "Headers never follow such a redirect. If you trust that address, give it as the URL.",
    status,
  });
}

/** What a request offered the server. */
export type Credentials = "none" | "bare-token" | "headers" | "login";

export function credentialsIn(headers: Headers): Credentials {
  if (/^\S+$/.test(headers.get("authorization") ?? "")) return "bare-token";
  return [...headers].length > 0 ? "headers" : "none";
}

const SIGN_IN_ADVICE: Record<Credentials, string> = {
  none: "Send it a token.",
  "bare-token": "The Authorization header has no scheme. Put `Bearer` and a space before the token.",
  headers: "Check that the header's token is current, and that it may list tools.",
  login: "The sign-in worked. Check that this account, and the scope asked for, may list tools.",
};

function lacksOf(response: Response, credentials: Credentials): Lack[] {
  const lacks: Lack[] = credentials === "none" ? ["credentials"] : credentials === "bare-token" ? ["scheme"] : [];
  const wantsOAuth = /resource_metadata/i.test(response.headers.get("www-authenticate") ?? "");
  return wantsOAuth && credentials !== "login" ? [...lacks, "sign-in"] : lacks;
}

/** A browser hides a reply's headers unless the server exposes them, so the next request goes without its session. */
export function hiddenSessionFailure(status: number): Failure {
  return new Failure("server-error", "it keeps sessions, and does not let this page read their id", {
    status,
    advice: "Have the server send `Access-Control-Expose-Headers: Mcp-Session-Id`.",
    lacks: ["exposed-session"],
  });
}

/** Why a reply with an error status is a failure. */
export function statusFailure(response: Response, body: string, credentials: Credentials): Failure {
  const { status } = response;
  const reply = tryParse(body);
  const error = member(reply, "error");
  const rpc = isObject(error) ? rpcDetails(error) : undefined;
  const isQuotable = !/^\s*</.test(body) && body.length <= LONGEST_QUOTED_BODY;
  const details = { status, rpcCode: rpc?.rpcCode, said: rpc?.said ?? (isQuotable ? body : undefined) };
  if (status === 401 || status === 403) {
    const cause =
      credentials !== "none"
        ? "it refused the credentials"
        : status === 401
          ? "it wants credentials"
          : "it denied access";
    return new Failure("unauthorized", `${cause} (HTTP ${status})`, {
      ...details,
      advice: SIGN_IN_ADVICE[credentials],
      lacks: lacksOf(response, credentials),
    });
  }
  if (status === 429 || status >= 500 || (rpc && member(reply, "jsonrpc"))) {
    const advice = status === 429 ? "Wait, then try again." : "Check the server's settings and its log.";
    return new Failure("server-error", `it answered with HTTP ${status}`, { ...details, advice });
  }
  return new Failure("not-mcp", `it answered with HTTP ${status}, not with MCP`, {
    ...details,
    advice: ENDPOINT_ADVICE,
  });
}
