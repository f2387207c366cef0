import { PlacedGradient } from "../../draw/gradient.ts";
import type { LoadedImage } from "../../draw/image.ts";
import { packedIn } from "../../graphics.ts";
import { FLIPPED } from "../../list/head.ts";
import { IMAGE, RECT } from "../../list/kinds.ts";
import { inkFor, meanOf, WHITE } from "../../list/packed_colour.ts";
import { Primitive } from "../../list/primitive.ts";
import type { Screen } from "../../views/stage.ts";
import { Brush, type BrushKit, type Canvas2D } from "./brush.ts";

/** What is behind the views: a colour, a gradient, or an image that covers the picture. */
export class Backdrop {
  /** The default colour of shapes: black or white, whichever shows on this backdrop. */
  readonly ink: number;

  constructor(
    private readonly kit: BrushKit,
    private readonly screen: Screen,
    private readonly onWhite = false,
  ) {
    const { background } = screen;
    this.ink = inkFor(typeof background === "number" ? background : meanOf(this.render(16, 16)));
  }

  /** Its colour, if it is one opaque colour. */
  get colour(): number | undefined {
    const { background } = this.screen;
    return typeof background === "number" && background >>> 24 === 255 ? background : undefined;
  }

  draw(brush: Brush<Canvas2D>, width: number, height: number): void {
    const { background } = this.screen, p = new Primitive();
    if (this.onWhite) brush.cover({ x: 0, y: 0, width, height }, WHITE);
    p.reset(RECT | FLIPPED, width / 2, height / 2, width / 2, height / 2);
    p.colour = typeof background === "number" ? background : WHITE;
    if (background instanceof PlacedGradient) {
      p.paint = p.paint.with("gradient", background);
      p.unit = width / this.screen.width;
    } else if (typeof background !== "number") {
      const image: LoadedImage = background;
      const half = Math.max(width / image.width, height / image.height) / 2;
      p.reset(IMAGE, p.x, p.y, half * image.width, half * image.height);
      p.content = image.frame(0);
    }
    brush.draw(p);
  }

  /** Its packed colours, row by row. */
  render(width: number, height: number): Int32Array {
    const context = this.kit.graphics.context(width, height);
    this.draw(new Brush(this.kit, context, width, height), width, height);
    return packedIn(context.getImageData(0, 0, width, height));
  }
}
