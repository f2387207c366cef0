import { Buffer } from "node:buffer";
import { basename, dirname, join } from "node:path";
import { LIMITS } from "../../errors/limits.ts";
import { failing, fs, moveAside } from "../files.ts";
import { parseRecording, type RecordingData, tooLarge } from "./format.ts";

export function readRecording(path: string): RecordingData {
  const { size, isFile } = failing(`read ${path}`, () => Deno.statSync(path));
  if (isFile && size > LIMITS.recording) throw tooLarge(path);
  return parseRecording(failing(`read ${path}`, () => Deno.readTextFileSync(path)), path);
}

/** The files that an earlier recording to `path` left: that one, and those of its restarts. */
function recordingsOf(path: string): string[] {
  const folder = dirname(path), name = basename(path);
  const names = failing(`write ${path}`, () => fs.readdirSync(folder));
  return names.filter((each) => each === name || each.replace(/\.\d+(\.jsonl)$/i, "$1") === name)
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
    .map((each) => join(folder, each))
    .filter((each) => fs.statSync(each, { throwIfNoEntry: false })?.size);
}

/** Writes recordings as they are made. Each line reaches the system at once, so a kill loses none. */
export class RecordingFile {
  #path: string | undefined;
  #descriptor: number | undefined;
  #bytes = 0;

  constructor(private readonly first: string) {}

  /** Begins a recording. Each after the first, as on a restart, gets a file of its own. */
  begin(): void {
    this.close();
    let path = this.first;
    if (this.#path) {
      for (let n = 2; fs.existsSync(path); n++) path = this.first.replace(/(\.jsonl)$/i, `.${n}$1`);
      console.error(`Now recording to ${path}`);
    } else moveAside(recordingsOf(path));
    this.#descriptor = failing(`write ${path}`, () => fs.openSync(path, "w"));
    this.#path = path;
    this.#bytes = 0;
  }

  /** After a failure it writes nothing more, so that the file has no hole in it. */
  write(text: string): void {
    const descriptor = this.#descriptor;
    if (descriptor === undefined) return;
    try {
      if ((this.#bytes += Buffer.byteLength(text)) > LIMITS.recording) {
        throw tooLarge("The rest of the run");
      }
      failing(`write ${this.#path}`, () => fs.writeFileSync(descriptor, text));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
