import { FORMAT_VERSION, parseWorkspace, type Workspace } from "./model.ts";

// A fragment is `#v`, the version, `=` and then the workspace: JSON, in zlib (whose checksum catches damage), in base64url.

/** A few kilobytes can inflate to gigabytes, so reading stops here. */
const MAX_JSON_BYTES = 16 * 1024 * 1024;
/** Chromium opens no longer address than 2 MiB. */
const MAX_FRAGMENT_LENGTH = 2_000_000;

const DAMAGED = "This link is damaged, or was cut short when it was copied. Ask for it again.";

/** Its message is fit to show. */
export class LinkError extends Error {}

export function isShareFragment(fragment: string): boolean {
  return /^#v\d/.test(fragment);
}

export async function encodeFragment(workspace: Workspace): Promise<string> {
  const json = new Blob([JSON.stringify(workspace)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const fragment = `#v${FORMAT_VERSION}=${toBase64Url(new Uint8Array(packed))}`;
  if (json.size > MAX_JSON_BYTES || fragment.length > MAX_FRAGMENT_LENGTH) {
    throw new LinkError(
      "This workspace is too large for a link. Leave some files out, or download the report instead.",
    );
  }
  return fragment;
}

export async function decodeFragment(fragment: string): Promise<Workspace> {
  // A link at the end of a sentence is often copied with its full stop or bracket.
  const [, version, payload] = /^#v(\d+)=([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > FORMAT_VERSION) throw new LinkError("This link is from a newer version of the playground.");
  let data: unknown;
  try {
    data = JSON.parse(await inflate(fromBase64Url(payload ?? "")));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED, { cause: error });
  }
  const workspace = parseWorkspace(data, Number(version));
  if (!workspace) throw new LinkError(DAMAGED);
  return workspace;
}

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  // A decompressor inflates a whole chunk before anyone can count, so it gets small ones.
  const SLICE = 1024;
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull: (controller) =>
      offset < packed.length ? controller.enqueue(packed.subarray(offset, (offset += SLICE))) : controller.close(),
  });
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_JSON_BYTES) throw new LinkError("This link unpacks to more than 16 MB, so it was not opened.");
      controller.enqueue(chunk);
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    text += decoder.decode(next.value, { stream: true });
  }
  return text + decoder.decode();
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));
}
