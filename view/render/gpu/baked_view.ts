import type { Point } from "../../../math/geometry.ts";
import { around, Projection } from "../../list/transform.ts";
import type { Area } from "../damage.ts";
import type { GpuCompositor } from "./compositor.ts";
import { IN_PLACE, type Placing, type Sheet } from "./device.ts";

/** The most sheets that it keeps. */
const MOST_SHEETS = 6;

/** It is not shown larger or smaller than it was painted by more than this factor. */
const MOST_ZOOM = 1.2;

/**
 * The picture of a view from one place of the camera, on sheets that lie edge to edge. It can be
 * shown from other places. A sheet is painted when it first comes into sight.
 */
export class BakedView {
  /** Whether it shows just what the view's plan would. */
  exact: boolean;
  /** By their corner, the latest shown last. A sheet with nothing on it is not made. */
  readonly #sheets = new Map<string, Sheet | undefined>();
  #placing: Placing = IN_PLACE;
  #corners: Point[] = [];

  /**
   * With `centred`, four sheets meet in the middle of the picture, so that the camera can go any
   * way. Otherwise one covers it. `paint` gives the sheet that a projection shows.
   */
  constructor(
    private readonly compositor: GpuCompositor,
    readonly anchor: Projection,
    private readonly centred: boolean,
    private readonly paint: (projection: Projection) => Sheet | undefined,
  ) {
    this.aim(anchor);
    this.exact = !centred;
  }

  /** Finds the sheets that a projection shows, and says whether it can be shown so. */
  aim(projection: Projection): boolean {
    const { anchor } = this, { width, height } = this.compositor.tools.planner;
    this.exact = false;
    const zoom = projection.scale / anchor.scale;
    if (zoom > MOST_ZOOM || zoom < 1 / MOST_ZOOM) return false;
    const cos = Math.cos(anchor.angle - projection.angle) / zoom;
    const sin = Math.sin(anchor.angle - projection.angle) / zoom;
    let { x, y } = anchor.move(projection.source(0, 0));
    // A shift by whole pixels keeps it sharp.
    if (cos === 1 && sin === 0) [x, y] = [Math.round(x), Math.round(y)];
    const { left, top, right, bottom } = around(
      [0.5, width - 0.5].flatMap((u) =>
        [0.5, height - 0.5].map((v) => ({ x: x + cos * u - sin * v, y: y + sin * u + cos * v }))
      ),
    );
    const first = (edge: number, size: number): number => {
      const offset = this.centred ? size >> 1 : 0;
      return Math.floor((edge + offset) / size) * size - offset;
    };
    const origin = { x: first(left, width), y: first(top, height) };
    this.#corners = [];
    for (let down = origin.y; down <= bottom; down += height) {
      for (let across = origin.x; across <= right; across += width) {
        this.#corners.push({ x: across, y: down });
      }
    }
    // Counting from the first sheet in sight keeps the numbers small, however far the camera goes.
    const turn = { xx: cos, xy: -sin, yx: sin, yy: cos };
    this.#placing = { ...IN_PLACE, ...turn, x: x - origin.x, y: y - origin.y };
    return this.#corners.length <= MOST_SHEETS;
  }

  /** Paints the sheets in sight that it lacks. Call this before the frame is begun. */
  prepare(): void {
    const sheets = this.#sheets, { anchor } = this;
    for (const corner of this.#corners) {
      const key = keyOf(corner), { angle, x, y } = anchor;
      const moved = { angle, x: x - corner.x, y: y - corner.y };
      const sheet = sheets.has(key)
        ? sheets.get(key)
        : this.paint(Object.assign(new Projection(), anchor, moved));
      sheets.delete(key);
      sheets.set(key, sheet);
    }
    this.free(MOST_SHEETS);
  }

  lay(area: Area): void {
    const [origin] = this.#corners;
    for (const corner of this.#corners) {
      const sheet = this.#sheets.get(keyOf(corner));
      const placing = { ...this.#placing, left: corner.x - origin.x, top: corner.y - origin.y };
      if (sheet) this.compositor.lay(sheet, area, false, placing);
    }
  }

  /** Frees all but so many of the sheets that were shown last. */
  free(kept = 0): void {
    const sheets = this.#sheets;
    for (const [key, sheet] of sheets) {
      if (sheets.size <= kept) return;
      if (sheet) this.compositor.device.free(sheet);
      sheets.delete(key);
    }
  }
}

const keyOf = ({ x, y }: Point): string => `${x} ${y}`;
