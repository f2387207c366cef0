import { LIMITS } from "../../errors/limits.ts";
import { UsageError } from "../../errors/mistake.ts";
import type { Damage } from "./damage.ts";
import type { Surface } from "./surface.ts";

/** Keeps a picture of a stage up to date. Hosts get one from renderers.ts. */
export interface Renderer {
  /** Pixels of the picture for each pixel of the simulation's screen. */
  readonly scale: number;
  /** What the last `paint` found changed. Its size is the picture's. */
  readonly damage: Damage;
  /** How much is in sight, counted in shapes. */
  readonly shapes: number;
  /** Brings the picture up to date, and says whether any of it has changed. */
  paint(): boolean;
}

/** A renderer whose picture is pixels. */
export interface PixelRenderer extends Renderer {
  /** The picture. It is the renderer's own, and the next `paint` changes it. */
  readonly frame: Surface;
}

/** A renderer that shares its work between the CPU and a GPU, whose frame has the same size. */
export interface GpuRenderer extends PixelRenderer {
  /** Whether the picture is in the GPU's frame, and not in `frame`. */
  readonly onGpu: boolean;
  /** Why it has given the GPU up, if it has. */
  readonly failure: string | undefined;
}

/** A renderer whose picture is Canvas 2D calls. */
export interface VectorRenderer<Target> extends Renderer {
  /** Draws the stage, as of the last `paint`, on something blank. */
  draw(target: Target): void;
}

/** The size in pixels of a screen at a scale. */
export function pictureSize(
  screen: { width: number; height: number },
  scale: number,
): [number, number] {
  const [width, height] = [Math.round(screen.width * scale), Math.round(screen.height * scale)];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.side) {
    return [width, height];
  }
  throw new UsageError(
    `At scale ${scale} the picture would be ${width}×${height} pixels. ` +
      `Each side must be from 1 to ${LIMITS.side}.`,
  );
}
