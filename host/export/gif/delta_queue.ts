import { Thread } from "../../../platform/thread.ts";
import type { Area } from "../../../view/render/damage.ts";
import type { Surface } from "../../../view/render/surface.ts";
import {
  type Answer,
  type Converted,
  type Converter,
  type Kind,
  makeConverter,
  MODULE,
  type Question,
} from "./delta_thread.ts";

/** How many frames the thread may be behind. It bounds the memory. */
const IN_FLIGHT = 3;

/** About what it costs to send a frame to the thread, in milliseconds. */
const PER_MESSAGE = 0.5, PER_PIXEL = 1e-6;

/** The fewest cores on which a thread gains anything. ffmpeg keeps two or more busy itself. */
const LEAST_CORES: Record<Kind, number> = { patches: 2, yuv: 4 };

/** The thread is started once it would have saved so many milliseconds, in five frames or more. */
const WORTH_A_THREAD = 100;

/**
 * Converts frames, and delivers the results in order. Where that proves costly, the converter moves
 * to a thread, and works while the next frames are painted. The results are the same either way.
 */
export class Conversion<K extends Kind> implements Disposable {
  /** The converter, until it has moved. */
  #local: Converter | undefined;
  #thread: Thread<Question, Answer> | undefined;
  #ready = false;
  /** Milliseconds that a thread would have saved so far. */
  #saving = 0;
  readonly #answers: Promise<Answer>[] = [];
  readonly #spare: Int32Array<ArrayBuffer>[] = [];

  constructor(
    private readonly kind: K,
    private readonly frame: Surface,
    private readonly deliver: (result: Converted<K>) => void | Promise<void>,
  ) {
    this.#local = makeConverter({ kind, width: frame.width, height: frame.height });
  }

  /** Takes the frame as it is now. The next may be painted once this has resolved. */
  async add(repainted: readonly Area[]): Promise<void> {
    if (!this.#ready) return await this.deliver(this.#convertHere(repainted));
    const { kind, frame: { width, height, pixels: painted } } = this;
    const options = this.#local && { kind, width, height, state: this.#local.state };
    this.#local = undefined;
    const pixels = this.#spare.pop() ?? new Int32Array(painted.length);
    pixels.set(painted);
    this.#answers.push(this.#thread!.ask({ options, pixels, repainted }, [pixels.buffer]));
    if (this.#answers.length === IN_FLIGHT) await this.#deliverOldest();
  }

  /** Delivers the rest. */
  async finish(): Promise<void> {
    while (this.#answers.length > 0) await this.#deliverOldest();
  }

  [Symbol.dispose](): void {
    this.#thread?.[Symbol.dispose]();
  }

  #convertHere(repainted: readonly Area[]): Converted<K> {
    const { pixels } = this.frame, start = performance.now();
    const result = this.#local!.next(pixels, repainted);
    const saved = performance.now() - start - PER_MESSAGE - PER_PIXEL * pixels.length;
    this.#saving = Math.max(0, this.#saving + Math.min(saved, WORTH_A_THREAD / 5));
    const hasCores = navigator.hardwareConcurrency >= LEAST_CORES[this.kind];
    if (!this.#thread && hasCores && this.#saving >= WORTH_A_THREAD) {
      this.#thread = new Thread(MODULE);
      this.#thread.ready.then((ready) => this.#ready = ready);
    }
    return result as Converted<K>;
  }

  async #deliverOldest(): Promise<void> {
    const { pixels, result } = await this.#answers.shift()!;
    this.#spare.push(pixels);
    await this.deliver(result as Converted<K>);
  }
}
