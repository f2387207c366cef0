import { Thread } from "../../../platform/thread.ts";
import type { Area } from "../../../view/render/damage.ts";
import type { Surface } from "../../../view/render/surface.ts";
import { type Answer, MODULE, type Question } from "./delta_thread.ts";
import { type Delta, DeltaFinder } from "./deltas.ts";

/** How many frames the thread may be behind. It bounds the memory. */
const MAX_IN_FLIGHT = 3;

/** About what it costs to send a frame to the thread. */
const MS_PER_MESSAGE = 0.5, MS_PER_PIXEL = 1e-6;

/** The thread starts once it would have saved this much time, over five frames or more. */
const MIN_SAVING_MS = 100;

/**
 * Finds each frame's delta, and delivers the deltas in order. If that proves slow, the work moves
 * to a thread and overlaps the painting of the next frames. The deltas are the same either way.
 */
export class DeltaQueue implements Disposable {
  /** The finder, until its state has moved to the thread. */
  #local: DeltaFinder | undefined;
  #thread: Thread<Question, Answer> | undefined;
  #threadReady = false;
  /** The time that a thread would have saved so far. */
  #savingMs = 0;
  readonly #answers: Promise<Answer>[] = [];
  readonly #spareBuffers: Int32Array<ArrayBuffer>[] = [];

  /** `deliver` gets undefined for a frame that changed nothing. */
  constructor(
    private readonly frame: Surface,
    private readonly deliver: (delta: Delta | undefined) => void,
  ) {
    this.#local = new DeltaFinder(frame.width, frame.height);
  }

  /** Queues the frame as it is now. The next may be painted once this has resolved. */
  async add(repainted: readonly Area[]): Promise<void> {
    if (!this.#threadReady) return this.deliver(this.#findHere(repainted));
    const { width, height, pixels: painted } = this.frame;
    const finder: Question["finder"] = this.#local && [width, height, this.#local.state];
    this.#local = undefined;
    const pixels = this.#spareBuffers.pop() ?? new Int32Array(painted.length);
    pixels.set(painted);
    this.#answers.push(this.#thread!.ask({ finder, pixels, repainted }, [pixels.buffer]));
    if (this.#answers.length === MAX_IN_FLIGHT) await this.#deliverOldest();
  }

  /** Delivers the deltas that are still in flight. */
  async finish(): Promise<void> {
    while (this.#answers.length > 0) await this.#deliverOldest();
  }

  [Symbol.dispose](): void {
    this.#thread?.[Symbol.dispose]();
  }

  #findHere(repainted: readonly Area[]): Delta | undefined {
    const { pixels } = this.frame, start = performance.now();
    const delta = this.#local!.next(pixels, repainted);
    const savedMs = performance.now() - start - MS_PER_MESSAGE - MS_PER_PIXEL * pixels.length;
    this.#savingMs = Math.max(0, this.#savingMs + Math.min(savedMs, MIN_SAVING_MS / 5));
    if (!this.#thread && navigator.hardwareConcurrency > 1 && this.#savingMs >= MIN_SAVING_MS) {
      this.#thread = new Thread(MODULE);
      this.#thread.ready.then((ready) => this.#threadReady = ready);
    }
    return delta;
  }

  async #deliverOldest(): Promise<void> {
    const { pixels, delta } = await this.#answers.shift()!;
    this.#spareBuffers.push(pixels);
    this.deliver(delta);
  }
}
