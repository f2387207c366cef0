import { checkTestCard } from "../../../view/render/gpu/test_card.ts";
import { WebGlDevice } from "../../../view/render/gpu/webgl.ts";
import { el } from "../dom/dom.ts";

/** Software renderers. Not every browser refuses them for `failIfMajorPerformanceCaveat`. */
const SOFTWARE = /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i;

/** A device that has drawn a test card rightly; or else the reason why there is none. */
export function openGpu(evenSoftware: boolean): WebGlDevice | string {
  const gl = el("canvas", { ariaHidden: "true" }).getContext("webgl2", {
    antialias: false,
    depth: false,
    stencil: true,
    preserveDrawingBuffer: true,
    failIfMajorPerformanceCaveat: !evenSoftware,
  });
  if (!gl) return "this browser has no WebGL2 on a GPU";
  try {
    if (!evenSoftware && SOFTWARE.test(nameOf(gl))) throw new Error("WebGL2 is software here");
    const device = new WebGlDevice(gl);
    checkTestCard(device, ({ width, height }) => readPixels(gl, width, height));
    return device;
  } catch (error) {
    closeGpu(gl);
    return (error as Error).message;
  }
}

/** Gives all of a context's memory back. */
export function closeGpu(gl: WebGL2RenderingContext): void {
  gl.getExtension("WEBGL_lose_context")?.loseContext();
}

/** What has been drawn, from the top row down. WebGL counts rows from the bottom. */
function readPixels(gl: WebGL2RenderingContext, width: number, height: number): Uint8Array {
  const bytes = new Uint8Array(4 * width * height), { RGBA, UNSIGNED_BYTE } = gl;
  for (let row = 0; row < height; row++) {
    gl.readPixels(0, height - 1 - row, width, 1, RGBA, UNSIGNED_BYTE, bytes, 4 * width * row);
  }
  return bytes;
}

function nameOf(gl: WebGL2RenderingContext): string {
  const name = gl.getParameter(gl.RENDERER);
  // Firefox gives the true name at once, and warns of the extension.
  const info = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : name;
}
