import { noteRead, type Source } from "../../scheduler/reads.ts";

/** Frequencies along each axis, in hertz. They differ, so that the shake never looks regular. */
const RATE_X = 13.7, RATE_Y = 17.3;

/** How far the picture is shaken, in pixels. It is not part of the camera's state. */
export class Shake implements Source {
  revision = 0;
  #x = 0;
  #y = 0;
  #pixels = 0;
  #seconds = 0;
  #secondsLeft = 0;
  #time = 0;

  get offset(): { x: number; y: number } {
    noteRead(this);
    return { x: this.#x, y: this.#y };
  }

  /** Begins a shake, unless a stronger one is under way. */
  begin(pixels: number, seconds: number): void {
    if (seconds === 0 || pixels < this.#strength) return;
    this.#pixels = pixels;
    this.#secondsLeft = this.#seconds = seconds;
  }

  step(dt: number): void {
    const strength = this.#strength;
    if (strength === 0 && this.#x === 0 && this.#y === 0) return;
    const turns = 2 * Math.PI * (this.#time += dt), each = strength * Math.SQRT1_2;
    this.#x = each * Math.sin(RATE_X * turns);
    this.#y = each * Math.cos(RATE_Y * turns);
    this.#secondsLeft -= dt;
    this.revision++;
  }

  /** The amplitude in pixels, which falls linearly to 0. */
  get #strength(): number {
    return this.#secondsLeft > 1e-9 ? this.#pixels * this.#secondsLeft / this.#seconds : 0;
  }
}
