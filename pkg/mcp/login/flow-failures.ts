import { OAuthError, RegistrationRejectedError } from "@modelcontextprotocol/client";
import { Failure } from "../errors.ts";
import type { MemoryProvider } from "./provider.ts";

const TOKEN_ADVICE = "If the server gives out tokens, pass one: --header 'Authorization: Bearer ${TOKEN}'.";
const CLIENT_ADVICE =
  "Register a client with the service, and give --client-id ID, with --callback-port if it needs one.";

/** A reply that could not be parsed is not quoted: it may hold a token. */
function wordsOf(error: unknown): string | undefined {
  if (error instanceof OAuthError)
    return error.message.includes("Raw body") ? error.code : `${error.code}: ${error.message}`;
  return error instanceof Error && !/Syntax|Zod/.test(error.name) ? error.message : undefined;
}

/** Why the SDK's flow failed, from how far it had come. */
export function flowFailure(error: unknown, provider: MemoryProvider): Failure {
  if (error instanceof Failure) return error;
  const failure = (cause: string, advice: string, said?: string) =>
    new Failure("unauthorized", cause, { said, advice });
  if (provider.authorizationUrl) {
    return failure(
      "its authorisation server gave no token",
      "Check the client's id and secret, then try again.",
      wordsOf(error),
    );
  }
  const discovery = provider.discoveryState();
  const metadata = discovery?.authorizationServerMetadata;
  if (discovery && !metadata && !discovery.resourceMetadata) return failure("it does not offer OAuth", TOKEN_ADVICE);
  if (error instanceof RegistrationRejectedError) {
    return failure("its authorisation server refused to register ax-check", CLIENT_ADVICE, wordsOf(error));
  }
  if (metadata && !metadata.registration_endpoint && !provider.clientInformation()) {
    return failure("its authorisation server does not register clients by itself", CLIENT_ADVICE);
  }
  return failure("its OAuth settings cannot be used", TOKEN_ADVICE, wordsOf(error));
}
