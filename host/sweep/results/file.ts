import { Buffer } from "node:buffer";
import { dsvFormat } from "../../../deps/d3_dsv.ts";
import { HostError } from "../../../errors/mistake.ts";
import { isBlank } from "../../../measure/data/sheet.ts";
import { failing, shortPath, StagedFiles } from "../../files.ts";
import { copy, writeAll } from "./streams.ts";

/** Bytes that are read at once. */
const CHUNK = 1 << 18;

/** A file's text, in pieces that end at the end of a row. The last piece may be a partial row. */
function* piecesOf(file: Deno.FsFile, name: string): Generator<string> {
  const bytes = new Uint8Array(CHUNK), decoder = new TextDecoder();
  let rest = "", quoted = false;
  file.seekSync(0, Deno.SeekMode.Start);
  for (let read; (read = failing(`read ${name}`, () => file.readSync(bytes)));) {
    const text = decoder.decode(bytes.subarray(0, read), { stream: true });
    let end = 0;
    for (const { 0: found, index } of text.matchAll(/["\n]/g)) {
      if (found === '"') quoted = !quoted;
      else if (!quoted) end = index + 1;
    }
    if (end > 0) yield rest + text.slice(0, end);
    rest = end > 0 ? text.slice(end) : rest + text;
  }
  yield rest;
}

/**
 * The CSV file of a sweep, locked against other sweeps. A run's rows are appended when it finishes,
 * and the runs are sorted at the end. Only the position of each run is held in memory.
 */
export class ResultsFile implements Disposable {
  /** Its path, as messages give it. */
  readonly name: string;
  /** The last is current. Replaced files stay locked, in case another sweep has opened them. */
  readonly #files: Deno.FsFile[] = [];
  /** By run number, the offset and the size of its rows in bytes. The header counts as run 0. */
  readonly #starts: number[] = [];
  readonly #sizes: number[] = [];
  #end = 0;

  /** Opens the file, or makes an empty one. Call `replace` before writing to it. */
  constructor(readonly path: string) {
    this.name = shortPath(path);
    this.#open(path);
  }

  /** The rows that are not blank, header included. They are read a piece at a time. */
  rows(separator = ","): Generator<string[]> {
    const pieces = piecesOf(this.#file, this.name), format = dsvFormat(separator);
    return (function* () {
      for (const piece of pieces) yield* format.parseRows(piece).filter((cells) => !isBlank(cells));
    })();
  }

  /**
   * Writes a new file with `fill`, and gives it this one's name only if that succeeds. Rows that
   * were asked for beforehand still come from the old file.
   */
  replace(fill: () => void): void {
    using staged = new StagedFiles(this.path);
    this.#open(staged.add(this.path));
    this.#end = 0;
    fill();
    staged.publish();
  }

  /** Appends the rows of runs. One run's rows may come in several parts, if nothing is between. */
  write(parts: { run: number; text: string }[]): void {
    for (const { run, text } of parts) this.#index(run, Buffer.byteLength(text));
    const bytes = Buffer.from(parts.map(({ text }) => text).join(""));
    failing(`write ${this.name}`, () => writeAll(this.#file, bytes));
  }

  /** Appends the rows of runs from another file, in which they begin at the offset `at`. */
  copy(runs: { run: number; bytes: number }[], from: Deno.FsFile, at: number): void {
    const start = this.#end;
    for (const { run, bytes } of runs) this.#index(run, bytes);
    failing(`write ${this.name}`, () => copy(from, at, this.#end - start, this.#file));
  }

  /** The last step, which makes the file the same for any number of workers. */
  sort(): void {
    const ranges = [{ start: 0, size: 0 }], old = this.#file;
    this.#sizes.forEach((size, run) => {
      const last = ranges.at(-1)!, start = this.#starts[run];
      if (start === last.start + last.size) last.size += size;
      else ranges.push({ start, size });
    });
    if (ranges.length === 1) return;
    this.replace(() =>
      failing(`write ${this.name}`, () => {
        for (const { start, size } of ranges) copy(old, start, size, this.#file);
      })
    );
  }

  [Symbol.dispose](): void {
    for (const file of this.#files) {
      // Closing is not enough: a child that another thread is starting shares the lock briefly.
      file.unlockSync();
      file.close();
    }
  }

  get #file(): Deno.FsFile {
    return this.#files.at(-1)!;
  }

  #index(run: number, bytes: number): void {
    this.#starts[run] ??= this.#end;
    this.#sizes[run] = (this.#sizes[run] ?? 0) + bytes;
    this.#end += bytes;
  }

  #open(path: string): void {
    const file = failing(
      `write ${this.name}`,
      () => Deno.openSync(path, { read: true, append: true, create: true }),
    );
    if (!file.tryLockSync(true)) {
      file.close();
      throw new HostError(`Another sweep is writing ${this.name} now.`);
    }
    this.#files.push(file);
  }
}
