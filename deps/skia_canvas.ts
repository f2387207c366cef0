export {
  App,
  Canvas,
  DOMMatrix,
  FontLibrary,
  Image,
  ImageData,
  Path2D,
  Window,
} from "npm:skia-canvas@4.0.1";
export type { CanvasRenderingContext2D } from "npm:skia-canvas@4.0.1";
