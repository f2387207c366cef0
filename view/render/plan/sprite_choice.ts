// Choosing between sprites and the canvas. The two give slightly different edges, so the choice
// depends only on the plan being made. If it depended on what is in the sprite cache, a frame would
// depend on the frames before it.

import { Primitive } from "../../list/primitive.ts";
import { CANVAS } from "./entry_layout.ts";
import type { Template, UseCount } from "../sprites/templates.ts";
import type { Plan } from "./plan.ts";

/** A template gets sprites only if a drawing shows it at least this many times. */
const REPEATED = 3;

/**
 * A drawing gets no templates' sprites if, at every angle and phase, they would take more bytes.
 */
const MOST_BYTES = 48 << 20;

// Costs, in units of the canvas drawing one small shape: of copying the pixels under one shape to
// the canvas and back, of each of those pixels, and of copying a whole frame.
const SHAPE_COPY_COST = 12, PIXEL_COPY_COST = 1 / 1500, FRAME_COPY_COST = 600;

// In the same units: what tracing a pixel costs more than the canvas takes for it, and what the
// canvas takes for a path and for each of its coordinates.
const TRACED_PIXEL_COST = 1 / 400, PATH_COST = 3, COORDINATE_COST = 0.15;

/** If over `MANY_VIEWS` views need the canvas, it draws all plans of up to `SMALL_PLAN` entries. */
export const MANY_VIEWS = 32, SMALL_PLAN = 32;

let plans = 0;

const bytesPerAngle = ({ phases, reachX, reachY, mask }: Template): number =>
  phases * 3 * reachX * reachY * (mask ? 4 : 8);

const withinBudget = (bytes: number, angles: number, shapes: number): boolean =>
  bytes <= MOST_BYTES && angles <= Math.max(256, shapes / 4);

/** Whether a drawing of only so many turned copies of a template would get sprites. */
export function isAffordable(template: Template, copies: number): boolean {
  return withinBudget(template.steps * bytesPerAngle(template), template.steps, copies);
}

/** Counts how often each template is used in one drawing. */
export class UseCounts {
  #plan = 0;
  #templates: Template[] = [];
  #affordable = false;

  begin(): void {
    this.#plan = ++plans;
    this.#templates.length = 0;
  }

  count(template: Template, turned: boolean, copies = 1): void {
    if (this.#increment(template, copies) === copies) {
      this.#templates.push(template);
      template.turned = false;
    }
    this.#increment(template.uses, copies);
    if (turned) template.turned = true;
  }

  /** Ends the count, and returns whether every template is worth its sprites. */
  close(): boolean {
    let angles = 0, bytes = 0, shapes = 0;
    for (const template of this.#templates) {
      if (template.uses.count < REPEATED) continue;
      const steps = template.turned ? template.steps : 1;
      angles += steps;
      shapes += template.count;
      bytes += steps * bytesPerAngle(template);
    }
    this.#affordable = withinBudget(bytes, angles, shapes);
    return this.#templates.every((template) => this.isWorthSprites(template));
  }

  get empty(): boolean {
    return this.#templates.length === 0;
  }

  isWorthSprites(template: Template): boolean {
    return this.#affordable && template.uses.count >= REPEATED;
  }

  #increment(uses: UseCount, by: number): number {
    uses.count = uses.plan === this.#plan ? uses.count + by : by;
    uses.plan = this.#plan;
    return uses.count;
  }
}

const traced = new Primitive();

/**
 * The canvas fills pixels more quickly than they are traced. So it gets the traced entries from
 * `from` on that have many pixels, if together they save more than it costs to copy a frame.
 */
export function untraceLarge(plan: Plan, from: number, width: number, height: number): void {
  const large: number[] = [];
  let saving = 0;
  for (let n = from; n < plan.length; n++) {
    if (!plan.isTraced(n)) continue;
    const { stroked, lineWidth, count } = plan.shapes.read(plan.detail(n), traced);
    // A stroke is taken to be as long as a ring that fills its box.
    const area = plan.areaOf(n, width, height);
    const pixels = stroked ? Math.PI * Math.sqrt(area) * (lineWidth + 2) : area;
    const saves = TRACED_PIXEL_COST * pixels - PATH_COST - COORDINATE_COST * count;
    if (saves <= 0) continue;
    large.push(n);
    saving += saves;
  }
  if (saving > FRAME_COPY_COST) large.forEach((n) => plan.untrace(n));
}

/**
 * A span of entries for the canvas to draw in one batch, from the first entry that needs the canvas
 * to the last. It is empty unless that is quicker than switching to and from the canvas.
 *
 * Only entries from `from` on are considered, and `drawn` of those need the canvas.
 */
export function canvasSpan(
  plan: Plan,
  from: number,
  drawn: number,
  width: number,
  height: number,
): [number, number] {
  // The copying that the entries need: in their present runs, and if they were one run.
  let first = -1, end = 0, run = 0, apart = 0, all = 0;
  for (let n = from; n < plan.length && drawn > 0; n++) {
    if (plan.method(n) !== CANVAS) run = 0;
    else {
      if (first < 0) first = n;
      end = n + 1;
      const copying = SHAPE_COPY_COST + PIXEL_COPY_COST * plan.areaOf(n, width, height);
      const more = Math.min(copying, FRAME_COPY_COST - run);
      run += more;
      apart += more;
      all += copying;
    }
  }
  const others = end - first - drawn;
  const together = Math.min(FRAME_COPY_COST, all + others * SHAPE_COPY_COST) + others;
  return drawn > 0 && together < apart ? [first, end] : [0, 0];
}
