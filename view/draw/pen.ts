import type { Box, Point } from "../../math/geometry.ts";
import type { Grid } from "../../model/grids/grid.ts";
import type { Link, Network } from "../../model/networks/network.ts";
import type { Length } from "../list/paint.ts";
import type { AxesOptions } from "./axes.ts";
import type { GridStyle } from "./grid_colours.ts";
import type { Group } from "./group.ts";
import type { Bitmap, Image } from "./image.ts";
import type { PixelColour } from "./pixels.ts";
import type { Chart } from "./plot.ts";
import type { Mark, ScatterStyle } from "./scatter_arguments.ts";
import type { Shape } from "./stored_shape.ts";
import type {
  ArrowStyle,
  Colour,
  Effects,
  ImageStyle,
  LineStyle,
  RectStyle,
  StampStyle,
  Style,
  TextStyle,
} from "./style.ts";
import type { TileStyle } from "./tile_map.ts";

/**
 * Draws shapes, back to front. For every shape `x`, `y` is the centre. A style is a colour, which
 * strokes a line and fills the rest, or an object. A size below 0 draws nothing.
 */
export interface Pen {
  /** A disc, or with `stroke` a ring. A radius such as `"4px"` ignores the zoom. */
  circle(x: number, y: number, radius: Length, style?: Colour | Style): void;
  /** A soft light: full colour at the centre, fading to nothing at `radius`. */
  glow(x: number, y: number, radius: Length, style?: string | Effects & { fill?: string }): void;
  /** An oval with the radii `rx` and `ry`. */
  ellipse(x: number, y: number, rx: number, ry: number, style?: Colour | Style): void;
  /** Part of a ring, from one angle to another; or with `fill`, a slice. */
  arc(x: number, y: number, radius: Length, from: number, to: number, style?: Colour | Style): void;
  /** A rectangle around `x`, `y`. */
  rect(x: number, y: number, width: number, height: number, style?: Colour | RectStyle): void;
  /** A straight line. */
  line(x1: number, y1: number, x2: number, y2: number, style?: Colour | LineStyle): void;
  /** A line with a head whose tip is at `to`. */
  arrow(from: Point, to: Point, style?: Colour | ArrowStyle): void;
  /** Lines from each point to the next. */
  polyline(points: readonly Point[], style?: Colour | LineStyle): void;
  /** A smooth line through the points. If the last is the first, it closes smoothly. */
  curve(points: readonly Point[], style?: Colour | Style): void;
  /** The closed shape with these corners. */
  polygon(points: readonly Point[], style?: Colour | Style): void;
  /** The shape that SVG path data describes, in the view's own coordinates. */
  path(data: string, style?: Colour | Style): void;
  /** Text, which may have several lines. */
  text(text: string | number, x: number, y: number, style?: Colour | TextStyle): void;
  /** An image from `loadImage`, or bytes. */
  image(image: Image | Bitmap, x: number, y: number, style?: ImageStyle): void;
  /** A picture from `shape`, with its origin at `x`, `y`. */
  stamp(shape: Shape, x: number, y: number, style?: Colour | StampStyle): void;
  /**
   * A mark at each `xs[i]`, `ys[i]`: a disc of a radius, an image or a shape. It draws what `circle`,
   * `image` or `stamp` would for each, and is quicker.
   */
  scatter(
    xs: ArrayLike<number>,
    ys: ArrayLike<number>,
    mark: Mark,
    style?: Colour | readonly Colour[] | ScatterStyle,
  ): void;
  /** A grid, with cell `x`, `y` around that point. Cell value n gets the nth colour or tile. */
  grid(grid: Grid, style: readonly string[] | GridStyle | TileStyle): void;
  /**
   * Lines of equal value: of a grid, or of a function over all that is in sight. A function as the
   * style gives each level its own.
   */
  contours(
    values: Grid | ((x: number, y: number) => number),
    levels: readonly number[],
    style?: Colour | LineStyle | ((level: number) => Colour | LineStyle),
  ): void;
  /** Numbered axes across a box. They meet at the origin, or as near to it as the box allows. */
  axes(box: Box, options?: AxesOptions): void;
  /** A line for each link of a network. A function gives each link its own style. */
  links<T, Data>(
    network: Network<T, Data>,
    style?: Colour | LineStyle | ((link: Link<T, Data>) => Colour | LineStyle),
  ): void;
  /** A chart from `sim.plot`, inside a box. `colour` is that of its text and axes. */
  plot(chart: Chart, box: Box, colour?: string): void;
  /** Asks for the colour at the centre of each pixel of the picture that is in a box. */
  pixels(box: Box, colourAt: (x: number, y: number) => PixelColour): void;
  /** Moves, turns, scales, fades and clips all that `draw` draws. */
  group(options: Group, draw: (pen: Pen) => void): void;
}
