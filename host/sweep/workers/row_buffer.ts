import { Buffer } from "node:buffer";
import { ftruncateSync, readSync, writeFileSync } from "node:fs";

/** How many characters are held in memory before they are moved to the file. */
const MOST_HELD = 1 << 18;

/** Holds the bodies of rows. No row can be written until it can say how the run ended. */
export class RowBuffer {
  #bodies: string[] = [];
  #length = 0;
  /** The size in bytes of each batch in the file. */
  #batchSizes: number[] = [];

  /** `file` is open for reading and appending. */
  constructor(private readonly file: number) {}

  readonly add = (body: string): void => {
    this.#bodies.push(body);
    if ((this.#length += body.length + 1) < MOST_HELD) return;
    const bytes = Buffer.from(JSON.stringify(this.#bodies));
    writeFileSync(this.file, bytes);
    this.#batchSizes.push(bytes.length);
    this.#bodies = [];
    this.#length = 0;
  };

  /** Empties the buffer, a batch at a time. */
  *take(): Generator<string[]> {
    let at = 0;
    for (const size of this.#batchSizes) {
      const bytes = Buffer.allocUnsafe(size);
      at += readSync(this.file, bytes, 0, size, at);
      yield JSON.parse(bytes.toString());
    }
    if (this.#bodies.length > 0) yield this.#bodies;
    if (at > 0) ftruncateSync(this.file);
    [this.#bodies, this.#batchSizes, this.#length] = [[], [], 0];
  }
}
