import type { Point } from "../../../math/geometry.ts";
import { around, Projection } from "../../list/transform.ts";
import type { Area } from "../damage.ts";
import type { GpuCompositor } from "./compositor.ts";
import { IN_PLACE, type Placing, type Texture } from "./device.ts";

/** The most textures that a baked view keeps. */
const MOST_TEXTURES = 6;

/** A baked view is scaled up or down by at most this factor. */
const MOST_ZOOM = 1.2;

/**
 * A view painted once, for one position of the camera, on textures that lie edge to edge. The GPU
 * can then show it from nearby positions. A texture is painted when it first comes into sight.
 */
export class BakedView {
  /**
   * Whether the camera is where it was painted from, so that it gives the pixels of the view's
   * plan.
   */
  exact: boolean;
  /** Keyed by their corner, least recently shown first. An empty texture is stored as undefined. */
  readonly #textures = new Map<string, Texture | undefined>();
  #placing: Placing = IN_PLACE;
  #corners: Point[] = [];

  /**
   * With `centred`, four textures meet in the middle of the picture, ready for the camera to move
   * any way. Otherwise one texture covers the picture. `paint` makes the texture for a projection.
   */
  constructor(
    private readonly compositor: GpuCompositor,
    readonly anchor: Projection,
    private readonly centred: boolean,
    private readonly paint: (projection: Projection) => Texture | undefined,
  ) {
    this.aim(anchor);
    this.exact = !centred;
  }

  /** Finds the textures that a projection shows. Returns false if the view must be baked again. */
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
    // Counting from the first texture in sight keeps the numbers small, however far the camera goes.
    const turn = { xx: cos, xy: -sin, yx: sin, yy: cos };
    this.#placing = { ...IN_PLACE, ...turn, x: x - origin.x, y: y - origin.y };
    return this.#corners.length <= MOST_TEXTURES;
  }

  /** Paints any missing textures that are in sight. Call this before the frame is begun. */
  prepare(): void {
    const textures = this.#textures, { anchor } = this;
    for (const corner of this.#corners) {
      const key = keyOf(corner), { angle, x, y } = anchor;
      const moved = { angle, x: x - corner.x, y: y - corner.y };
      const texture = textures.has(key)
        ? textures.get(key)
        : this.paint(Object.assign(new Projection(), anchor, moved));
      textures.delete(key);
      textures.set(key, texture);
    }
    this.free(MOST_TEXTURES);
  }

  draw(area: Area): void {
    const [origin] = this.#corners;
    for (const corner of this.#corners) {
      const texture = this.#textures.get(keyOf(corner));
      const placing = { ...this.#placing, left: corner.x - origin.x, top: corner.y - origin.y };
      if (texture) this.compositor.drawTexture(texture, area, false, placing);
    }
  }

  /** Frees its textures, except the `kept` most recently shown. */
  free(kept = 0): void {
    const textures = this.#textures;
    for (const [key, texture] of textures) {
      if (textures.size <= kept) return;
      if (texture) this.compositor.device.free(texture);
      textures.delete(key);
    }
  }
}

const keyOf = ({ x, y }: Point): string => `${x} ${y}`;
