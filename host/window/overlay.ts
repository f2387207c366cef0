import type { Run } from "../../run.ts";
import type { Point } from "../../math/geometry.ts";
import type { Context } from "../../view/graphics.ts";
import type { Damage } from "../../view/render/damage.ts";
import { SHORTCUTS } from "../live/player.ts";

/** Milliseconds over which rates are averaged. */
const PERIOD_MS = 500;

const pair = ({ x, y }: Point): string => `${+x.toPrecision(5)}, ${+y.toPrecision(5)}`;

/** The debug overlay: rates, the pointer in both spaces, and the areas that were repainted. */
export class Overlay {
  shown = false;
  #since = { now: 0, ticks: 0, paints: 0 };
  #rates = "";
  #lines: string[] = [];

  /** Says whether its text has changed. `pointer` is in screen space. */
  update(now: number, run: Run, pointer: Point): boolean {
    const since = this.#since, { ticks, paints } = run.stats;
    if (now - since.now >= PERIOD_MS) {
      const rate = (count: number): number =>
        Math.max(0, Math.round(count * 1000 / (now - since.now)));
      const [tickRate, frameRate] = [ticks - since.ticks, paints - since.paints].map(rate);
      this.#rates = `${tickRate} ticks/s   ${frameRate} frames/s`;
      this.#since = { now, ticks, paints };
    }
    const before = this.#lines.join();
    this.#lines = !this.shown ? [] : [
      `tick ${ticks}   ${this.#rates}`,
      `world ${pair(run.stage.camera.toWorld(pointer))}   screen ${pair(pointer)}`,
      Object.entries(SHORTCUTS).slice(1).map((entry) => entry.join(" ")).join("  "),
    ];
    return this.#lines.join() !== before;
  }

  draw(context: Context, damage: Damage): void {
    if (!this.shown) return;
    context.strokeStyle = "#ff00ff";
    for (const { x, y, width, height } of damage.areas()) {
      context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
    }
    context.font = "12px monospace";
    context.fillStyle = "#000000c0";
    const width = Math.max(...this.#lines.map((line) => context.measureText(line).width));
    context.fillRect(0, 0, width + 16, 16 * this.#lines.length + 12);
    context.fillStyle = "white";
    this.#lines.forEach((line, n) => context.fillText(line, 8, 18 + 16 * n));
  }
}
