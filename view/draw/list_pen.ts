import * as check from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { type Box, checkPoint, type Point } from "../../math/geometry.ts";
import type { Grid } from "../../model/grids/grid.ts";
import { NumberGrid } from "../../model/grids/number_grid.ts";
import { LinkSet } from "../../model/networks/link_set.ts";
import type { Link, Network } from "../../model/networks/network.ts";
import type { DisplayList } from "../list/display_list.ts";
import * as heads from "../list/head.ts";
import * as kinds from "../list/kinds.ts";
import { CLOSED, OPEN, SLICE } from "../list/outlines.ts";
import { fade, WHITE } from "../list/packed_colour.ts";
import { type Length, Paint } from "../list/paint.ts";
import { Primitive } from "../list/primitive.ts";
import { type AxesOptions, drawAxes } from "./axes.ts";
import { contoursAt, samplesOfFunction, samplesOfGrid } from "./contours.ts";
import { letteringOf } from "./font.ts";
import { colourGrid, type GridStyle } from "./grid_colours.ts";
import { type Group, transformOf } from "./group.ts";
import { type Bitmap, type Image, LoadedImage, pictureOf } from "./image.ts";
import { checkPoints, curveThrough, parseOutline, setPath } from "./outline.ts";
import type { Pen } from "./pen.ts";
import { type PixelColour, setPixels } from "./pixels.ts";
import { type Chart, Plottable } from "./plot.ts";
import { setClip } from "./region.ts";
import { drawScatter } from "./scatter.ts";
import { checkScatter } from "./scatter_arguments.ts";
import { type Screen, screenOf, type Sight } from "./sight.ts";
import { type Shape, StoredShape } from "./stored_shape.ts";
import * as S from "./style.ts";
import { type GivenStyle, Styler } from "./styler.ts";
import { TileMap, type TileStyle } from "./tile_map.ts";

const { PIXEL_SIZE, PIXELATED, STROKED, TILE } = heads;
const {
  ARC,
  ARROW,
  ELLIPSE,
  END_CLIP,
  GLOW,
  GRID,
  HEXAGONS,
  IMAGE,
  LINE,
  RECT,
  STAMP,
  TEXT,
  TILES,
} = kinds;
const { isFinite } = Number, { CALLS } = S, TURN = 2 * Math.PI;

/** The space of the view that a pen draws for. */
export interface Space {
  readonly inWorld: boolean;
  /** Whether it is drawn only once. */
  readonly still: boolean;
  /**
   * The size and projection of the picture. Calling this makes the view redraw when they change.
   */
  sight(): Sight;
}

/** The primitive that is being drawn. */
const p = new Primitive();
const arcAngles = new Float64Array(2), NO_STYLE: S.TextStyle & S.ImageStyle = {};

/**
 * The pen that writes a display list.
 *
 * Each common method is short and stores its numbers in `p` itself, so that V8 inlines it into the
 * user's loop. A number passed to a function that is not inlined is boxed, and becomes garbage.
 */
class ListPen implements Pen {
  readonly #styler: Styler;
  readonly #space: Space | undefined;

  constructor(styler: Styler, space: Space | undefined) {
    this.#styler = styler;
    this.#space = space;
  }

  circle(x: number, y: number, radius: Length, style?: GivenStyle): void {
    if (isFinite(x) && isFinite(y) && isFinite(radius)) {
      p.reset(ELLIPSE, x, y, radius as number, radius as number);
    } else setRound(CALLS.circle, ELLIPSE, x, y, radius);
    this.#styler.add(CALLS.circle, p, style, p.a >= 0);
  }

  glow(x: number, y: number, radius: Length, style?: GivenStyle): void {
    if (isFinite(x) && isFinite(y) && isFinite(radius)) {
      p.reset(GLOW, x, y, radius as number, radius as number);
    } else setRound(CALLS.glow, GLOW, x, y, radius);
    this.#styler.add(CALLS.glow, p, style, p.a >= 0);
  }

  ellipse(x: number, y: number, rx: number, ry: number, style?: GivenStyle): void {
    if (!(isFinite(x) && isFinite(y) && isFinite(rx) && isFinite(ry))) {
      CALLS.ellipse.refuse({ x, y, rx, ry });
    }
    p.reset(ELLIPSE, x, y, rx, ry);
    this.#styler.add(CALLS.ellipse, p, style, rx >= 0 && ry >= 0);
  }

  arc(x: number, y: number, radius: Length, from: number, to: number, style?: GivenStyle): void {
    if (!(isFinite(from) && isFinite(to))) CALLS.arc.refuse({ from, to });
    setRound(CALLS.arc, ARC | STROKED, x, y, radius);
    arcAngles[0] = from % TURN;
    arcAngles[1] = arcAngles[0] + Math.max(-TURN, Math.min(TURN, to - from));
    p.points = arcAngles;
    p.start = p.spanX = p.spanY = 0;
    p.count = 2;
    if (((style as S.Style | undefined)?.fill ?? "none") !== "none") p.content = SLICE;
    this.#styler.add(CALLS.arc, p, style, p.a >= 0 && from !== to);
  }

  rect(x: number, y: number, width: number, height: number, style?: GivenStyle): void {
    if (!(isFinite(x) && isFinite(y) && isFinite(width) && isFinite(height))) {
      CALLS.rect.refuse({ x, y, width, height });
    }
    p.reset(RECT, x, y, width / 2, height / 2);
    this.#styler.add(CALLS.rect, p, style, width >= 0 && height >= 0);
  }

  line(x1: number, y1: number, x2: number, y2: number, style?: GivenStyle): void {
    if (!(isFinite(x1) && isFinite(y1) && isFinite(x2) && isFinite(y2))) {
      CALLS.line.refuse({ x1, y1, x2, y2 });
    }
    p.reset(LINE | STROKED, (x1 + x2) / 2, (y1 + y2) / 2, (x2 - x1) / 2, (y2 - y1) / 2);
    this.#styler.add(CALLS.line, p, style, true);
  }

  arrow(from: Point, to: Point, style?: GivenStyle): void {
    checkPoint(CALLS.arrow.name, "from", from);
    checkPoint(CALLS.arrow.name, "to", to);
    const a = (to.x - from.x) / 2, b = (to.y - from.y) / 2;
    p.reset(ARROW | STROKED, from.x + a, from.y + b, a, b);
    this.#styler.add(CALLS.arrow, p, style, a !== 0 || b !== 0);
  }

  polyline(points: readonly Point[], style?: GivenStyle): void {
    checkPoints(CALLS.polyline.name, points);
    this.#path(CALLS.polyline, OPEN, points, STROKED, style);
  }

  curve(through: readonly Point[], style?: GivenStyle): void {
    checkPoints(CALLS.curve.name, through);
    const { commands, points } = curveThrough(through);
    this.#path(CALLS.curve, commands, points, STROKED, style);
  }

  polygon(points: readonly Point[], style?: GivenStyle): void {
    checkPoints(CALLS.polygon.name, points);
    this.#path(CALLS.polygon, CLOSED, points, 0, style);
  }

  path(data: string, style?: GivenStyle): void {
    const { commands, points } = parseOutline(data);
    checkPoints(CALLS.path.name, points);
    this.#path(CALLS.path, commands, points, 0, style);
  }

  text(text: string | number, x: number, y: number, style?: S.Colour | S.TextStyle): void {
    const { name } = CALLS.text;
    if (!(isFinite(x) && isFinite(y))) CALLS.text.refuse({ x, y });
    if (typeof text !== "string" && typeof text !== "number") {
      throw check.wrong(name, "the text", "a string or a number", text);
    }
    const { size = "16px", font = "sans-serif", align = "center", baseline = "middle", width } =
      (typeof style === "object" && style || NO_STYLE) as S.TextStyle;
    const inPixels = typeof size === "string";
    p.reset(inPixels ? TEXT | PIXEL_SIZE : TEXT, x, y, S.lengthOf(name, "size", size), 0);
    p.content = String(text);
    p.paint = p.paint.with("lettering", letteringOf(font, align, baseline));
    if (width !== undefined && p.a > 0) {
      if (typeof width === "string" && !inPixels) {
        throw check.wrong(name, "width", "a number, since size is one", width);
      }
      p.paint = p.paint.with("wrap", S.lengthOf(name, "width", width) / p.a);
    }
    this.#styler.add(CALLS.text, p, style, p.a >= 0);
  }

  image(image: Image | Bitmap, x: number, y: number, style: S.ImageStyle = NO_STYLE): void {
    const { name } = CALLS.image;
    if (typeof style !== "object" || !style) {
      throw check.wrong(name, "the style", "an object such as { width: 32 }", style);
    }
    const picture = pictureOf(image, style.frame);
    const width = style.width ?? picture.width * (style.height ?? picture.height) / picture.height;
    const height = style.height ?? picture.height * width / picture.width;
    if (!(isFinite(x) && isFinite(y) && isFinite(width) && isFinite(height))) {
      CALLS.image.refuse({ x, y, width: style.width ?? 0, height });
    }
    const head = smoothingOf(name, style),
      tiles = !(picture instanceof LoadedImage) || picture.tiles;
    p.reset(IMAGE | head | (tiles || head !== 0 ? TILE : 0), x, y, width / 2, height / 2);
    p.content = picture;
    p.colour = WHITE;
    if (style === NO_STYLE) this.#styler.place(p);
    else this.#styler.add(CALLS.image, p, style, width >= 0 && height >= 0);
  }

  stamp(shape: Shape, x: number, y: number, style?: S.Colour | S.StampStyle): void {
    if (!(shape instanceof StoredShape)) {
      throw check.wrong(CALLS.stamp.name, "the first argument", "the result of shape(draw)", shape);
    }
    const scale = (style as S.StampStyle | undefined)?.scale ?? 1;
    if (!(isFinite(x) && isFinite(y) && isFinite(scale))) CALLS.stamp.refuse({ x, y, scale });
    p.reset(STAMP, x, y, scale, 0);
    p.content = shape;
    this.#styler.add(CALLS.stamp, p, style, scale >= 0);
  }

  scatter(...given: Parameters<Pen["scatter"]>): void {
    // In a drawing that is made once, separate marks cost little, and an index can find those in sight.
    drawScatter(this, this.#styler, checkScatter(...given), this.#space?.still ?? true);
  }

  grid(grid: Grid, given: readonly string[] | GridStyle | TileStyle): void {
    const { name } = CALLS.grid, { list } = this.#styler;
    if (!(grid instanceof NumberGrid)) {
      throw check.wrong(name, "the first argument", "the result of sim.grid", grid);
    }
    const style = (Array.isArray(given) ? { colours: given } : given) as GridStyle & TileStyle;
    const { x, y, width, height } = grid.bounds, tiled = "tiles" in Object(style);
    if (tiled && grid.hexagons) {
      throw mistake(name, "tiles are square, and this grid is of hexagons. Stamp each cell.");
    }
    p.reset(
      tiled ? TILES | smoothingOf(name, style) : grid.hexagons ? HEXAGONS : GRID,
      x,
      y,
      width / 2,
      height / 2,
    );
    p.content = tiled
      ? new TileMap(grid, style, !list.recycles)
      : colourGrid(grid, style, list.replacedContent);
    p.colour = fade(WHITE, S.opacityOf(name, style.opacity ?? 1));
    this.#styler.place(p);
  }

  contours(
    values: Grid | ((x: number, y: number) => number),
    levels: readonly number[],
    style?: GivenStyle | ((level: number) => GivenStyle),
  ): void {
    const { name } = CALLS.contours;
    if (!(values instanceof NumberGrid) && typeof values !== "function") {
      throw check.wrong(name, "the first argument", "a grid, or a function of x and y", values);
    }
    if (!Array.isArray(levels)) throw check.wrong(name, "levels", "a list of numbers", levels);
    if (this.#styler.group?.scale === 0) return;
    const samples = values instanceof NumberGrid
      ? samplesOfGrid(values)
      : samplesOfFunction(values, this.#screen(name));
    for (const level of levels) {
      const lines = contoursAt(samples, check.finite(name, "each level", level));
      const own = typeof style === "function" ? style(level) : style;
      for (const line of lines) this.#path(CALLS.contours, OPEN, line, STROKED, own);
    }
  }

  axes(box: Box, options: AxesOptions = {}): void {
    if (this.#styler.group?.scale !== 0) drawAxes(this, box, options, this.#screen("pen.axes"));
  }

  links<T, Data>(
    network: Network<T, Data>,
    style?: GivenStyle | ((link: Link<T, Data>) => GivenStyle),
  ): void {
    if (!(network instanceof LinkSet)) {
      throw check.wrong(
        CALLS.links.name,
        "the first argument",
        "the result of population.links()",
        network,
      );
    }
    for (const link of network as Network<T, Data>) {
      const own = typeof style === "function" ? style(link) : style, { from, to } = link;
      const a = (to.x - from.x) / 2, b = (to.y - from.y) / 2;
      p.reset(LINE | STROKED, from.x + a, from.y + b, a, b);
      this.#styler.add(CALLS.links, p, own, true);
    }
  }

  plot(chart: Chart, box: Box, colour?: string): void {
    if (!(chart instanceof Plottable)) {
      throw check.wrong("pen.plot", "the chart", "the result of sim.plot(title, options)", chart);
    }
    chart.plot(this, box, { up: this.#space?.inWorld ?? true, ink: colour });
  }

  pixels(box: Box, colourAt: (x: number, y: number) => PixelColour): void {
    const { group, list } = this.#styler;
    if (group?.scale === 0 || !setPixels(p, box, colourAt, group, this.#space?.sight())) return;
    p.colour = fade(WHITE, group?.opacity ?? 1);
    list.add(p);
  }

  group(options: Group, draw: (pen: Pen) => void): void {
    const styler = this.#styler, outer = styler.group, inner = transformOf(options, outer);
    check.checkFunction("pen.group", "draw", draw);
    const clips = options.clip !== undefined;
    if (clips) setClip(p, options.clip);
    styler.group = inner;
    if (clips) styler.place(p);
    try {
      check.checkSynchronous("pen.group", "draw", draw(this));
    } finally {
      styler.group = outer;
      if (clips && inner.scale > 0) {
        p.reset(END_CLIP, 0, 0, 0, 0);
        p.colour = 0;
        styler.list.add(p);
      }
    }
  }

  #screen(call: string): Screen {
    if (!this.#space) throw mistake(call, "a shape has no pixels of its own. Call this in a view.");
    return screenOf(this.#space.sight(), this.#styler.group);
  }

  #path(
    call: S.Call,
    commands: string,
    points: readonly Point[],
    head: number,
    style: GivenStyle,
  ): void {
    if (points.length === 0) return;
    if (commands === OPEN && points.length === 2) {
      const [from, to] = points, a = (to.x - from.x) / 2, b = (to.y - from.y) / 2;
      p.reset(LINE, from.x + a, from.y + b, a, b);
    } else setPath(p, commands, points);
    p.head |= head;
    this.#styler.add(call, p, style, true);
  }
}

/** Makes `p` a primitive whose radius may be in pixels. */
function setRound(call: S.Call, head: number, x: number, y: number, radius: Length): void {
  const inPixels = typeof radius === "string" && radius.endsWith("px");
  if (!(isFinite(x) && isFinite(y) && (inPixels || isFinite(radius)))) {
    call.refuse({ x, y, radius });
  }
  const size = S.lengthOf(call.name, "radius", radius);
  p.reset(inPixels ? head | PIXEL_SIZE : head, x, y, size, size);
}

function smoothingOf(call: string, { smooth = true }: { smooth?: boolean }): number {
  return S.flagOf(call, "smooth", smooth) ? 0 : PIXELATED;
}

/**
 * Adds to `list` all that `draw` draws. `space` is left out for a stored shape, which has no view.
 */
export function drawInto<T>(
  list: DisplayList,
  draw: (pen: Pen, value: T) => void,
  value: T,
  space?: Space,
): void {
  const styler = new Styler(list);
  if (space) Paint.trim();
  try {
    check.checkSynchronous("pen", "a draw function", draw(new ListPen(styler, space), value));
  } finally {
    styler.close();
  }
}
