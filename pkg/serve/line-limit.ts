import { Transform } from "node:stream";

/** Room for the longest text that can be checked, as JSON. */
export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;

/** A message has its id near its start or its end. */
const EDGE_BYTES = 1024;
const ID = /(?<!\\)"id"\s*:\s*(-?\d+|"[^"\\\n]*")/;
const LINE_FEED = 0x0a;

/** Passes lines on. The SDK would end the connection at one that is too long, so `onDropped` is told of it instead. */
export function limitLines(onDropped: (id: string | number | undefined) => void): Transform {
  let parts: Buffer[] = [];
  let bytes = 0;

  function endLine(stream: Transform): void {
    const line = Buffer.concat(parts);
    if (bytes <= MAX_MESSAGE_BYTES) {
      stream.push(line);
    } else {
      const [, id] = ID.exec(`${line.subarray(0, EDGE_BYTES)}\n${line.subarray(-EDGE_BYTES)}`) ?? [];
      onDropped(id === undefined ? id : id.startsWith('"') ? id.slice(1, -1) : Number(id));
    }
    [parts, bytes] = [[], 0];
  }

  return new Transform({
    transform(chunk: Buffer, _, done) {
      for (let rest = chunk; rest.length > 0;) {
        const part = rest.subarray(0, rest.indexOf(LINE_FEED) + 1 || rest.length);
        rest = rest.subarray(part.length);
        parts.push(part);
        bytes += part.length;
        if (bytes > MAX_MESSAGE_BYTES && parts.length > 3) parts = [parts[0] as Buffer, ...parts.slice(-2)];
        if (part.at(-1) === LINE_FEED) endLine(this);
      }
      done();
    },
  });
}
