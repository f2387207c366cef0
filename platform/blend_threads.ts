// Shares the painting of a heavy frame among threads. Each paints one horizontal band.
//
// Timing decides when threads start and where the bands are cut, but never a pixel: a band has the
// same bytes whichever thread paints it.

import { clearTimeout, setTimeout } from "node:timers";
import type { BlendJob } from "../view/graphics.ts";
import { CELL_SHIFT } from "../view/render/damage.ts";
import { blendBand } from "../view/render/raster/band.ts";
import { answerInThread, Thread } from "./thread.ts";

/** Every thread goes through all the entries, so more than this many gain little. */
const MOST_THREADS = 3;
/** This many heavy frames are painted without threads, so that a single picture starts none. */
const FRAMES_ALONE = 3;
/**
 * The threads end after this long with no heavy frame, since they would keep alive a process whose
 * run is never disposed of. It is this long because a new thread takes a second to get up to speed.
 */
const IDLE_MS = 3000;
/** If a thread takes longer over a band, the main thread paints that band and all later frames. */
const TIMEOUT_MS = 10_000;

/** Asks a thread to paint a band. The thread sets `done[0]` to 1 when it has finished. */
interface BandRequest {
  job: Omit<BlendJob, "spritesId">;
  firstRow: number;
  endRow: number;
  done: Int32Array;
}

answerInThread(import.meta.url, ({ job, firstRow, endRow, done }: BandRequest) => {
  blendBand(job as BlendJob, firstRow, endRow);
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
  return [undefined, []];
});

/** `array`, or if it is too short, a longer copy of it in shared memory. */
function sharedAtLeast(array: Int32Array, length: number): Int32Array {
  if (array.length >= length) return array;
  const longer = new Int32Array(new SharedArrayBuffer(4 * Math.ceil(1.25 * length)));
  longer.set(array);
  return longer;
}

interface BandThread {
  readonly thread: Thread<BandRequest, void>;
  readonly done: Int32Array;
  /** Where its band starts, as a fraction of the picture's height. */
  start: number;
}

/** The threads, and the shared copies that they work on. Only the main thread writes the frame. */
class ThreadPool {
  readonly #bands: BandThread[];
  #ready = false;
  #pixels: Int32Array = new Int32Array(0);
  #entries: Int32Array = new Int32Array(0);
  #sprites: Int32Array = new Int32Array(0);
  /** How much of which sprite cache has been copied. Only sprites added since need copying. */
  #copied: { id: object | undefined; length: number } = { id: undefined, length: 0 };

  constructor(size: number) {
    this.#bands = Array.from({ length: size }, (_, n) => ({
      thread: new Thread(import.meta.url),
      done: sharedAtLeast(new Int32Array(0), 1),
      start: (n + 1) / (size + 1),
    }));
    Promise.all(this.#bands.map(({ thread }) => thread.ready)).then((all) => {
      this.#ready = all.every(Boolean);
    });
  }

  blend(job: BlendJob): boolean {
    if (!this.#ready) return false;
    const bands = this.#bands, { pixels, width } = job, copy = this.#copyOf(job);
    const rows = (job.height - 1 >> CELL_SHIFT) + 1;
    const edges = [...bands.map(({ start }) => Math.round(start * rows)), rows];
    const part = (of: Int32Array, n: number): Int32Array =>
      of.subarray((edges[n] << CELL_SHIFT) * width, (edges[n + 1] << CELL_SHIFT) * width);
    bands.forEach(({ thread, done }, n) => {
      part(copy.pixels, n).set(part(pixels, n));
      done[0] = 0;
      thread.ask({ job: copy, firstRow: edges[n], endRow: edges[n + 1], done });
    });
    blendBand(job, 0, edges[0]);
    bands.forEach((band, n) => {
      const outcome = Atomics.wait(band.done, 0, 0, TIMEOUT_MS);
      if (outcome === "timed-out") {
        this.#ready = false;
        blendBand(job, edges[n], edges[n + 1]);
      } else part(pixels, n).set(part(copy.pixels, n));
      // Balances the load: a thread that was waited for gets one row fewer, and any other one more.
      const start = band.start + (outcome === "not-equal" ? -1 : 1) / rows;
      band.start = Math.min(
        Math.max(start, bands[n - 1]?.start ?? 0),
        bands[n + 1]?.start ?? 1,
      );
    });
    return true;
  }

  end(): void {
    for (const { thread } of this.#bands) thread[Symbol.dispose]();
  }

  #copyOf(
    { width, height, cells, pixels, entries, sprites, spritesId }: BlendJob,
  ): BandRequest["job"] {
    const known = spritesId === this.#copied.id ? this.#copied.length : 0;
    this.#pixels = sharedAtLeast(this.#pixels, pixels.length);
    this.#entries = sharedAtLeast(this.#entries, entries.length);
    this.#entries.set(entries);
    this.#sprites = sharedAtLeast(this.#sprites, sprites.length);
    this.#sprites.set(sprites.subarray(known), known);
    this.#copied = { id: spritesId, length: sprites.length };
    return {
      width,
      height,
      cells,
      pixels: this.#pixels.subarray(0, pixels.length),
      entries: this.#entries.subarray(0, entries.length),
      sprites: this.#sprites,
    };
  }
}

let pool: ThreadPool | undefined,
  heavyFrames = 0,
  idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Ends the threads, until heavy frames come again. */
export function endThreads(): void {
  clearTimeout(idleTimer);
  pool?.end();
  pool = undefined;
  heavyFrames = 0;
}

/** Paints a job on several threads. Returns false, and paints nothing, until they have started. */
export function blendOnThreads(job: BlendJob): boolean {
  const size = Math.min(navigator.hardwareConcurrency - 1, MOST_THREADS);
  if (size < 1) return false;
  if (++heavyFrames > FRAMES_ALONE) pool ??= new ThreadPool(size);
  const blended = pool?.blend(job) ?? false;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(endThreads, IDLE_MS).unref();
  return blended;
}
