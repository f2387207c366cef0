import { fade } from "./colour.ts";
import * as L from "./display_list.ts";

/** A move, turn, scale and fade, as made by a group, a stamp or the camera. */
export class Placement {
  /** The point that lands on `x`, `y`. Taking it off first keeps far-away worlds exact. */
  fromX = 0;
  fromY = 0;
  x = 0;
  y = 0;
  scale = 1;
  /** -1 takes y up to y down. */
  flip = 1;
  angle = 0;
  cos = 1;
  sin = 0;
  opacity = 1;

  turn(angle: number): void {
    this.angle = angle;
    this.cos = Math.cos(angle);
    this.sin = Math.sin(angle);
  }

  /** Changes record `i` in place. Sizes in pixels stay as they are. */
  apply(list: L.DisplayList, i: number): void {
    const { numbers, words, floats } = list, at = i * L.STRIDE, word = 2 * at;
    const { scale, flip, cos, sin } = this, head = words[word + L.HEAD], kind = head & L.KIND;
    const x = (numbers[at + L.X] - this.fromX) * scale;
    const y = (numbers[at + L.Y] - this.fromY) * scale * flip;
    numbers[at + L.X] = this.x + (x * cos - y * sin);
    numbers[at + L.Y] = this.y + (x * sin + y * cos);
    if (!(head & L.PIXEL_SIZE)) numbers[at + L.A] *= scale;
    numbers[at + L.B] *= kind === L.PATH ? scale * flip : scale;
    if (!(head & L.PIXEL_LINE)) floats[word + L.LINE_WIDTH] *= scale;
    const round = kind <= L.GLOW && numbers[at + L.A] === numbers[at + L.B];
    floats[word + L.ANGLE] = round ? 0 : floats[word + L.ANGLE] * flip + this.angle;
    if (this.opacity < 1) words[word + L.COLOUR] = fade(words[word + L.COLOUR], this.opacity);
  }
}

/** The placement that puts a drawing on a picture, where all sizes are the picture's pixels. */
export class Projection extends Placement {
  /** Pixels of the picture for each pixel of the simulation's screen. */
  ratio = 1;
  /** The colour of shapes that were given none. */
  ink = 0;

  /** Adds record `i` of `list` to `target`, in pixels and with its colour, and returns its index. */
  project(list: L.DisplayList, i: number, target: L.DisplayList): number {
    const j = target.addCopy(list, i), at = j * L.STRIDE, word = 2 * at;
    this.apply(target, j);
    const { words } = target, head = words[word + L.HEAD];
    if (head & L.PIXEL_SIZE) target.numbers[at + L.A] *= this.ratio;
    if (head & L.PIXEL_LINE) target.floats[word + L.LINE_WIDTH] *= this.ratio;
    if (head & L.INKED) words[word + L.COLOUR] |= this.ink & 0xffffff;
    words[word + L.HEAD] = head & ~(L.PIXEL_SIZE | L.PIXEL_LINE | L.INKED);
    return j;
  }
}
