import type { Point } from "../../../math/geometry.ts";
import type { Input } from "../../../input/queue.ts";
import { PIXELS_PER_HALVING } from "../../live/devices.ts";

/** How long a first finger waits for a second, so that a pinch presses nothing. */
const PINCH_WAIT_MS = 120;

/** Turns fingers on the picture into input: one is the pointer, and a pinch is the wheel. */
export class Fingers {
  readonly #places = new Map<number, Point>();
  /** Where the first finger has been, while it waits for a second. */
  #waiting: Point[] | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pressing = false;

  constructor(private readonly input: Input) {}

  down(id: number, at: Point): void {
    this.#places.set(id, at);
    this.#release();
    if (this.#places.size > 1) return;
    this.#waiting = [at];
    this.#timer = setTimeout(() => this.#press(), PINCH_WAIT_MS);
  }

  move(id: number, at: Point): void {
    if (!this.#places.has(id)) return;
    const before = this.#spread();
    this.#places.set(id, at);
    this.#waiting?.push(at);
    if (this.#pressing) this.input.pointerMove(at.x, at.y);
    const [a, b] = this.#places.values(), after = this.#spread();
    if (!(before && after)) return;
    this.input.pointerMove((a.x + b.x) / 2, (a.y + b.y) / 2);
    this.input.wheel(PIXELS_PER_HALVING * Math.log2(before / after));
  }

  up(id: number, cancelled: boolean): void {
    if (!this.#places.delete(id)) return;
    if (!cancelled) this.#press();
    this.#release();
  }

  /** The distance between the first two fingers, or 0. */
  #spread(): number {
    const [a, b = a] = this.#places.values();
    return Math.hypot(a.x - b.x, a.y - b.y);
  }

  #press(): void {
    const path = this.#waiting;
    if (!path) return;
    this.#waiting = undefined;
    this.#pressing = true;
    path.forEach(({ x, y }, i) => {
      this.input.pointerMove(x, y);
      if (i === 0) this.input.pointerDown();
    });
  }

  #release(): void {
    clearTimeout(this.#timer);
    this.#waiting = undefined;
    if (this.#pressing) this.input.pointerUp();
    this.#pressing = false;
  }
}
