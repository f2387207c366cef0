import { LIMITS } from "../../../errors/limits.ts";
import type { Simulation } from "../../../simulation.ts";
import type { WebGlDevice } from "../../../view/render/gpu/webgl.ts";
import type { GpuRenderer, PixelRenderer } from "../../../view/render/renderer.ts";
import type { Stage } from "../../../view/views/stage.ts";
import type { Toolkit } from "../../web/page_data.ts";
import { askedRenderer } from "../history/links.ts";
import { el } from "../dom/dom.ts";
import { closeGpu, openGpu } from "./gpu.ts";
import { canReadCanvas, graphics } from "./graphics.ts";

/** Past this many repainted areas, one copy of the box around them is quicker. */
const MAX_AREAS = 200;

const SCRAMBLED =
  "This browser scrambles what a page reads from a canvas, against fingerprinting, " +
  "so the picture cannot be painted rightly. Allow canvas data for this site, by the picture icon " +
  "in the address bar, and reload.";

/**
 * The picture: a canvas that fills its box, keeps its shape, and has a pixel for each real one.
 * While the GPU paints, it is clear, and the GPU's own canvas shows from behind it. A copy would
 * have Firefox read the whole frame back.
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
    if (!canReadCanvas()) {
      this.element.append(el("p", { className: "warning", role: "alert" }, SCRAMBLED));
    }
    this.element.style.setProperty("--shape", `${width} / ${height}`);
    new ResizeObserver(([{ contentRect }]) => this.#room = contentRect).observe(this.element);
    // When a GPU is reset, even this canvas may come back blank.
    this.canvas.addEventListener("contextrestored", () => this.#stage = undefined);
  }

  /** The canvas that has the picture now. */
  get picture(): HTMLCanvasElement {
    return this.element.querySelector("canvas")!;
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
    if (this.#painter!.paint()) this.#present();
    canvas.style.width = this.picture.style.width = `${canvas.width / devicePixelRatio}px`;
  }

  #present(): void {
    const { canvas, picture } = this, painter = this.#painter!, gpu = this.#gpu;
    const context = canvas.getContext("2d")!;
    if (typeof gpu !== "string" && painter.onGpu) {
      if (picture !== canvas) return;
      context.clearRect(0, 0, canvas.width, canvas.height);
      return canvas.before(gpu.gl.canvas as HTMLCanvasElement);
    }
    if (picture !== canvas) picture.remove();
    if (typeof gpu !== "string" && painter.failure !== undefined) {
      closeGpu(gpu.gl);
      this.#gpu = painter.failure;
    }
    const { damage } = painter, areas = damage.areas();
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
}
