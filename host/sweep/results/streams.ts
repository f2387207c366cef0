/** Bytes that are copied at once. */
const CHUNK = 1 << 20;

export function writeAll(to: { writeSync(bytes: Uint8Array): number }, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) at += to.writeSync(bytes.subarray(at));
}

let buffer: Uint8Array | undefined;

/** Appends `size` bytes from the offset `at` of one file to another file. */
export function copy(from: Deno.FsFile, at: number, size: number, to: Deno.FsFile): void {
  buffer ??= new Uint8Array(CHUNK);
  from.seekSync(at, Deno.SeekMode.Start);
  for (let left = size; left > 0;) {
    const read = from.readSync(buffer.subarray(0, Math.min(left, CHUNK)));
    if (!read) throw new Error("Another program has cut it short");
    writeAll(to, buffer.subarray(0, read));
    left -= read;
  }
}

/** The lines of a stream of text, without their breaks. */
export async function* linesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const bytes of stream) {
    const lines = decoder.decode(bytes, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest !== "") yield rest;
}
