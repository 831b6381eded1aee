import { isAscii, isUtf8 } from "node:buffer";

const LINE_FEED = 0x0a;

/** Whole lines of a file, and where in it they start. */
export interface Batch {
  /** Undefined for one line that is past the size limit. */
  bytes: Uint8Array | undefined;
  lines: number;
  linesBefore: number;
  /** In UTF-16 units, as a finding's offsets are. */
  unitsBefore: number;
}

/** Without a BOM, and as UTF-8 if it was UTF-16, where a byte 0x0A need not end a line. */
async function* withoutUtf16(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let start: Buffer | undefined = Buffer.alloc(0);
  let decoder: TextDecoder | undefined;
  for await (let chunk of chunks) {
    if (start) {
      start = Buffer.concat([start, chunk]);
      if (start.length < 3) continue;
      [chunk, start] = [start, undefined];
      if (chunk[0] === 0xff || chunk[1] === 0) decoder = new TextDecoder("utf-16le");
      else if (chunk[0] === 0xfe || chunk[0] === 0) decoder = new TextDecoder("utf-16be");
      else if (chunk.toString("utf8", 0, 3) === "\uFEFF") chunk = chunk.subarray(3);
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (start) yield start;
}

function countLines(bytes: Buffer): number {
  let lines = bytes.at(-1) === LINE_FEED ? 0 : 1;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) lines += 1;
  return lines;
}

/** What is not UTF-8 is read as Windows-1252, a unit a byte. */
function countUnits(bytes: Buffer): number {
  return isAscii(bytes) || !isUtf8(bytes) ? bytes.length : bytes.toString().length;
}

/** The lines of a batch, each as a batch of its own. */
export function* linesOf({ bytes, linesBefore, unitsBefore }: Batch & { bytes: Uint8Array }): Generator<Batch> {
  for (let rest = Buffer.from(bytes); rest.length > 0; linesBefore++) {
    const line = rest.subarray(0, rest.indexOf(LINE_FEED) + 1 || rest.length);
    yield { bytes: line, lines: 1, linesBefore, unitsBefore };
    unitsBefore += countUnits(line);
    rest = rest.subarray(line.length);
  }
}

/** Cuts a stream at line ends. A line past `maxLineBytes` is passed over without being kept. */
export async function* batchesOf(chunks: AsyncIterable<Buffer>, maxLineBytes: number): AsyncGenerator<Batch> {
  const position = { linesBefore: 0, unitsBefore: 0 };
  let unfinished: Buffer[] = [];
  let unfinishedBytes = 0;

  const take = (): Batch => {
    const bytes = Buffer.concat(unfinished);
    const batch = { bytes, lines: countLines(bytes), ...position };
    position.linesBefore += batch.lines;
    position.unitsBefore += countUnits(bytes);
    unfinished = [];
    unfinishedBytes = 0;
    return batch;
  };

  let skipping: TextDecoder | undefined;
  for await (let chunk of withoutUtf16(chunks)) {
    const firstEnd = chunk.indexOf(LINE_FEED) + 1;
    const restOfLine = chunk.subarray(0, firstEnd || chunk.length);
    if (!skipping && unfinishedBytes + restOfLine.length > maxLineBytes) {
      yield { bytes: undefined, lines: 1, ...position };
      skipping = new TextDecoder();
    }
    if (skipping) {
      for (const part of [...unfinished, restOfLine])
        position.unitsBefore += skipping.decode(part, { stream: true }).length;
      unfinished = [];
      unfinishedBytes = 0;
      if (!firstEnd) continue;
      position.linesBefore += 1;
      skipping = undefined;
      chunk = chunk.subarray(firstEnd);
    } else if (firstEnd && unfinishedBytes + chunk.length > maxLineBytes) {
      // The line is within the limit, but would not be with the next ones beside it.
      unfinished.push(restOfLine);
      yield take();
      chunk = chunk.subarray(firstEnd);
    }
    const lastEnd = chunk.lastIndexOf(LINE_FEED) + 1;
    if (lastEnd) {
      unfinished.push(chunk.subarray(0, lastEnd));
      yield take();
    }
    unfinished.push(chunk.subarray(lastEnd));
    unfinishedBytes += chunk.length - lastEnd;
  }
  if (unfinishedBytes > 0) yield take();
}
