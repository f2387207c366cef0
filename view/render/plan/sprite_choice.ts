// When sprites pay. A sprite and the canvas give slightly different edges, so these choices look
// only at the plan in hand. If they looked at the cache, a frame would depend on those before it.

import { CANVAS } from "./entry_layout.ts";
import type { Tally, Template } from "../sprites/templates.ts";
import type { Plan } from "./plan.ts";

/** A template is repeated if a view shows this many of it. */
const REPEATED = 3;

/** The most that the sprites of one view could come to, in bytes. */
const MOST_BYTES = 48 << 20;

// Costs, as multiples of the canvas drawing one small shape: of carrying the pixels under one shape
// to the canvas and back, and of carrying a whole frame.
const PATCH_COST = 12, FRAME_COST = 600;

/** With more views than this that need the canvas, it draws every plan of up to so many entries. */
export const MANY_VIEWS = 32, SMALL_PLAN = 32;

let plans = 0;

/** Counts the templates in a plan. */
export class UseCounts {
  #plan = 0;
  #templates: Template[] = [];
  #affordable = false;

  begin(): void {
    this.#plan = ++plans;
    this.#templates.length = 0;
  }

  count(template: Template, turned: boolean): void {
    if (this.#tally(template) === 1) {
      this.#templates.push(template);
      template.turned = false;
    }
    this.#tally(template.tally);
    if (turned) template.turned = true;
  }

  /**
   * Works out whether all the sprites that such a plan may ever need are few enough to make, and
   * says whether every template pays.
   */
  close(): boolean {
    let sheets = 0, bytes = 0, shapes = 0;
    for (const template of this.#templates) {
      if (template.tally.count < REPEATED) continue;
      const steps = template.turned ? template.steps : 1;
      sheets += steps;
      shapes += template.count;
      bytes += steps * template.phases * 3 * template.reachX * template.reachY *
        (template.mask ? 4 : 8);
    }
    this.#affordable = bytes <= MOST_BYTES && sheets <= Math.max(256, shapes / 4);
    return this.#templates.every((template) => this.pays(template));
  }

  get empty(): boolean {
    return this.#templates.length === 0;
  }

  pays(template: Template): boolean {
    return this.#affordable && template.tally.count >= REPEATED;
  }

  #tally(tally: Tally): number {
    tally.count = tally.plan === this.#plan ? tally.count + 1 : 1;
    tally.plan = this.#plan;
    return tally.count;
  }
}

/**
 * The entries from the first that the canvas draws up to the last, if the canvas had better draw
 * them all than be switched to and from so often. Otherwise an empty span. It looks at those
 * from `from` on, of which the canvas has `drawn`.
 */
export function crowdedSpan(plan: Plan, from: number, drawn: number): [number, number] {
  let first = -1, end = 0, run = 0, cost = 0;
  for (let n = from; n < plan.length && drawn > 0; n++) {
    if (plan.method(n) !== CANVAS) run = 0;
    else {
      if (first < 0) first = n;
      end = n + 1;
      if (++run * PATCH_COST <= FRAME_COST) cost += PATCH_COST;
    }
  }
  const together = Math.min(FRAME_COST, (end - first) * PATCH_COST) + (end - first - drawn);
  return drawn > 0 && together < cost ? [first, end] : [0, 0];
}
