// Shares the blending of a heavy frame among threads, a band of the picture each.

import { clearTimeout, setTimeout } from "node:timers";
import type { BlendJob } from "../view/graphics.ts";
import { CELL_SHIFT } from "../view/render/damage.ts";
import { blendBand } from "../view/render/raster/band.ts";
import { answerInThread, Thread } from "./thread.ts";

/** Every thread goes through all the entries, so more than this many gain little. */
const MOST_THREADS = 3;
/** Heavy frames that are painted alone first, so that one picture starts no thread. */
const FRAMES_ALONE = 3;
/**
 * Milliseconds with no heavy frame after which the threads end. A new one takes about a second to get
 * up to speed. But they keep the process alive, if a run is never disposed of.
 */
const IDLE = 3000;
/** Milliseconds after which a thread that has not answered is given up, and its band is done here. */
const PATIENCE = 10_000;

/** A band for a thread. It sets `done` to 1 when the band's pixels are finished. */
interface Order {
  job: Omit<BlendJob, "spritesId">;
  firstRow: number;
  endRow: number;
  done: Int32Array;
}

answerInThread(import.meta.url, ({ job, firstRow, endRow, done }: Order) => {
  blendBand(job as BlendJob, firstRow, endRow);
  Atomics.store(done, 0, 1);
  Atomics.notify(done, 0);
  return [undefined, []];
});

/** `array`, or if that is too short a longer one with the same start, which threads can share. */
function sharedRoom(array: Int32Array, length: number): Int32Array {
  if (array.length >= length) return array;
  const longer = new Int32Array(new SharedArrayBuffer(4 * Math.ceil(1.25 * length)));
  longer.set(array);
  return longer;
}

interface Helper {
  readonly thread: Thread<Order, void>;
  readonly done: Int32Array;
  /** The share of the picture's height above its band. */
  start: number;
}

/** The threads, and the copies that they work on. The picture itself is only written here. */
class Team {
  readonly #helpers: Helper[];
  #ready = false;
  #pixels: Int32Array = new Int32Array(0);
  #entries: Int32Array = new Int32Array(0);
  #sprites: Int32Array = new Int32Array(0);
  /** Sprites are only ever added, so those of the same `id` need copying once. */
  #copied: { id: object | undefined; length: number } = { id: undefined, length: 0 };

  constructor(size: number) {
    this.#helpers = Array.from({ length: size }, (_, n) => ({
      thread: new Thread(import.meta.url),
      done: sharedRoom(new Int32Array(0), 1),
      start: (n + 1) / (size + 1),
    }));
    Promise.all(this.#helpers.map(({ thread }) => thread.ready)).then((all) => {
      this.#ready = all.every(Boolean);
    });
  }

  blend(job: BlendJob): boolean {
    if (!this.#ready) return false;
    const helpers = this.#helpers, { pixels, width } = job, copy = this.#copyOf(job);
    const rows = (job.height - 1 >> CELL_SHIFT) + 1;
    const edges = [...helpers.map(({ start }) => Math.round(start * rows)), rows];
    const part = (of: Int32Array, n: number): Int32Array =>
      of.subarray((edges[n] << CELL_SHIFT) * width, (edges[n + 1] << CELL_SHIFT) * width);
    helpers.forEach(({ thread, done }, n) => {
      part(copy.pixels, n).set(part(pixels, n));
      done[0] = 0;
      thread.ask({ job: copy, firstRow: edges[n], endRow: edges[n + 1], done });
    });
    blendBand(job, 0, edges[0]);
    helpers.forEach((helper, n) => {
      const outcome = Atomics.wait(helper.done, 0, 0, PATIENCE);
      if (outcome === "timed-out") {
        this.#ready = false;
        blendBand(job, edges[n], edges[n + 1]);
      } else part(pixels, n).set(part(copy.pixels, n));
      // One that had to be waited for gets a row less next time, and any other a row more.
      const start = helper.start + (outcome === "not-equal" ? -1 : 1) / rows;
      helper.start = Math.min(
        Math.max(start, helpers[n - 1]?.start ?? 0),
        helpers[n + 1]?.start ?? 1,
      );
    });
    return true;
  }

  end(): void {
    for (const { thread } of this.#helpers) thread[Symbol.dispose]();
  }

  #copyOf({ width, height, cells, pixels, entries, sprites, spritesId }: BlendJob): Order["job"] {
    const known = spritesId === this.#copied.id ? this.#copied.length : 0;
    this.#pixels = sharedRoom(this.#pixels, pixels.length);
    this.#entries = sharedRoom(this.#entries, entries.length);
    this.#entries.set(entries);
    this.#sprites = sharedRoom(this.#sprites, sprites.length);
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

let team: Team | undefined, heavyFrames = 0, idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Ends the threads, until heavy frames come again. */
export function endThreads(): void {
  clearTimeout(idleTimer);
  team?.end();
  team = undefined;
  heavyFrames = 0;
}

/** Blends a job with the other cores, and says whether it did. Until threads are ready, it does not. */
export function blendOnThreads(job: BlendJob): boolean {
  const size = Math.min(navigator.hardwareConcurrency - 1, MOST_THREADS);
  if (size < 1) return false;
  if (++heavyFrames > FRAMES_ALONE) team ??= new Team(size);
  const blended = team?.blend(job) ?? false;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(endThreads, IDLE).unref();
  return blended;
}
