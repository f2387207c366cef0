import { LIMITS } from "../../../errors/limits.ts";
import type { Simulation } from "../../../simulation.ts";
import type { WebGlDevice } from "../../../view/render/gpu/webgl.ts";
import type { GpuRenderer, PixelRenderer } from "../../../view/render/renderer.ts";
import type { Stage } from "../../../view/views/stage.ts";
import type { Toolkit } from "../../web/page_data.ts";
import { askedRenderer } from "../history/links.ts";
import { el } from "../dom/dom.ts";
import { closeGpu, openGpu } from "./gpu.ts";
import { graphics } from "./graphics.ts";

/** Past this many repainted areas, one copy of the box around them is quicker. */
const MAX_AREAS = 200;

/**
 * The picture: a canvas that fills its box, keeps its shape, and has a pixel for each real one.
 * What the GPU draws is copied onto it, so it keeps its picture whatever becomes of the GPU.
 */
export class Screen {
  readonly canvas: HTMLCanvasElement;
  readonly element: HTMLElement;
  readonly #forced = askedRenderer() === "gpu";
  #room = { width: 0, height: 0 };
  /** The GPU, or the reason why there is none. */
  #gpu: WebGlDevice | string;
  #painter: PixelRenderer & Partial<GpuRenderer> | undefined;
  #stage: Stage | undefined;
  #image: ImageData | undefined;

  constructor(
    { width, height, description }: Simulation["options"],
    private readonly toolkit: Toolkit,
    gpu: WebGlDevice | string = askedRenderer() === "cpu"
      ? "as the address asks"
      : openGpu(askedRenderer() === "gpu"),
  ) {
    this.#gpu = gpu;
    this.canvas = el("canvas", { tabIndex: 0, role: "img", ariaLabel: description }, description);
    this.element = el("div", { className: "screen" }, this.canvas);
    this.element.style.setProperty("--shape", `${width} / ${height}`);
    new ResizeObserver(([{ contentRect }]) => this.#room = contentRect).observe(this.element);
    // When a GPU is reset, even this canvas may come back blank.
    this.canvas.addEventListener("contextrestored", () => this.#stage = undefined);
  }

  /** What painted the latest frame; and if that was the CPU, why. */
  get renderer(): string {
    if (typeof this.#gpu === "string") return `CPU (${this.#gpu})`;
    return this.#painter?.onGpu ? "GPU" : "CPU (it suits this picture better)";
  }

  /** Brings the canvas up to date with a stage. */
  show(stage: Stage): void {
    const { canvas } = this, { width, height } = stage.screen, room = this.#room;
    const fit = Math.min(room.width / width, room.height / height) * devicePixelRatio;
    const scale = Math.min(
      Math.floor(fit * width + 1e-6) / width,
      LIMITS.side / Math.max(width, height),
    );
    if (scale * Math.min(width, height) < 1) return;
    if (stage !== this.#stage || scale !== this.#painter!.scale) this.#begin(stage, scale);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const painter = this.#painter!, gpu = this.#gpu;
    if (!painter.paint()) return;
    if (typeof gpu !== "string" && painter.onGpu) return this.#copyFrom(gpu);
    if (typeof gpu !== "string" && painter.failure !== undefined) {
      closeGpu(gpu.gl);
      this.#gpu = painter.failure;
    }
    const { damage } = painter, areas = damage.areas(), context = canvas.getContext("2d")!;
    for (const area of areas.length > MAX_AREAS ? [damage.box] : areas) {
      context.putImageData(this.#image!, 0, 0, area.x, area.y, area.width, area.height);
    }
  }

  #begin(stage: Stage, scale: number): void {
    const { canvas, toolkit } = this, gpu = this.#gpu;
    const { frame } = this.#painter = typeof gpu === "string"
      ? toolkit.pixelRenderer(graphics, stage, scale)
      : toolkit.gpuRenderer(graphics, stage, scale, gpu, this.#forced);
    this.#stage = stage;
    this.#image = graphics.pixels(frame.bytes, frame.width, frame.height) as unknown as ImageData;
    canvas.width = frame.width;
    canvas.height = frame.height;
  }

  /** Only the damaged cells of the GPU's frame are right. They are opaque, so they need no clearing. */
  #copyFrom({ gl }: WebGlDevice): void {
    const context = this.canvas.getContext("2d")!, { damage } = this.#painter!;
    context.save();
    context.beginPath();
    for (const { x, y, width, height } of damage.areas()) context.rect(x, y, width, height);
    context.clip();
    context.drawImage(gl.canvas, 0, 0);
    context.restore();
  }
}
