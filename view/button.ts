import { Observable, Subject } from "../deps/rxjs.ts";
import type { Observable as Stream } from "../deps/rxjs_types.ts";
import {
  checkBoolean,
  checkFunction,
  checkOptions,
  notNegative,
  positive,
  wrong,
} from "../errors/checks.ts";
import { Origin } from "../errors/mistake.ts";
import { FINGER_SLACK, type Pressable } from "../input/buttons.ts";
import { checkKey } from "../input/key_codes.ts";
import type { Keyboard } from "../input/keys.ts";
import type { Mouse } from "../input/pointer.ts";
import { type Box, checkBox, type Point } from "../math/geometry.ts";
import type { World } from "../model/world.ts";
import type { Clock } from "../scheduler/clock.ts";
import { BOLD, widestOf } from "./chart/text.ts";
import { parseColour } from "./draw/colour.ts";
import { type Font, letteringOf } from "./draw/font.ts";
import type { Pen } from "./draw/pen.ts";
import { between, BLACK, inkFor, toCss } from "./list/packed_colour.ts";
import type { Stage } from "./views/stage.ts";
import type { View } from "./views/view.ts";

/** The options of `sim.button`. */
export interface ButtonOptions {
  /** The code of a key that presses it too. */
  key?: string;
  /** Its CSS colour, or a function that gives it. */
  fill?: string | (() => string);
  /** The CSS colour of its label. The default is black or white, whichever shows. */
  colour?: string;
  /** Of its label, in pixels. By default it suits the height, and a long label is smaller. */
  size?: number;
  /** Of its label, as for `pen.text`. */
  font?: string | Font;
  /** The radius of its corners, in pixels. */
  corner?: number;
  /** While this gives false, the button is faint and does nothing. */
  enabled?: () => boolean;
  /** True takes it away after its first press. */
  once?: boolean;
  /** As for a view. The default is 0. */
  layer?: number;
}

/** A button on the screen, and the stream of its presses. Each press gives its label. */
export interface Button extends Stream<string> {
  /** Takes it away for good, and completes its stream. */
  remove(): void;
}

/** The text on a button, or a function that gives it. */
export type Label = string | number | (() => string | number);

const CALL = "sim.button";
const OPTIONS = ["key", "fill", "colour", "size", "font", "corner", "enabled", "once", "layer"];
const FILL = "#3b5b8c", FONT = "bold sans-serif";

/** The object behind `sim.button`. */
export class LiveButton extends Observable<string> implements Button, Pressable {
  readonly clock: Clock;
  readonly layer: number;
  readonly key: string | undefined;
  readonly #presses: Subject<string>;
  readonly #origin = new Origin();
  readonly #view: View;

  /** `box` is read each time, so that a program can move the button. */
  constructor(
    world: World,
    stage: Stage,
    private readonly devices: { mouse: Mouse; keyboard: Keyboard },
    private readonly label: Label,
    private readonly box: Box,
    private readonly options: ButtonOptions = {},
  ) {
    const presses = new Subject<string>();
    super((subscriber) => presses.subscribe(subscriber));
    checkButton(label, box, options);
    const clock = this.clock = world.clock, layer = this.layer = options.layer ?? 0;
    this.key = options.key;
    this.#presses = clock.adopt(presses, true);
    const draw = (pen: Pen): void => this.#draw(pen);
    this.#view = stage.add(world, draw, { space: "screen", layer });
    devices.mouse.buttons.all.add(this);
    clock.own(this);
  }

  covers({ x, y }: Point, slack: number): boolean {
    const { box } = this;
    return Math.abs(x - box.x) <= box.width / 2 + slack &&
      Math.abs(y - box.y) <= box.height / 2 + slack;
  }

  press(): void {
    this.clock.inZone(() => {
      if (!this.#enabled) return;
      this.#presses.next(this.#text);
      if (this.options.once) this.remove();
    });
  }

  remove(): void {
    this.clock.checkChange("button.remove");
    this.clock.enter(() => {
      this.unsubscribe();
      this.#view.remove();
      this.clock.release(this.#presses);
      this.#presses.complete();
    });
  }

  /** Is also called when its run or scene ends, which sees to its view and its stream. */
  unsubscribe(): void {
    this.devices.mouse.buttons.all.delete(this);
    this.clock.disown(this);
  }

  get #enabled(): boolean {
    const { enabled } = this.options;
    return !enabled || enabled();
  }

  get #text(): string {
    const text = typeof this.label === "function" ? this.label() : this.label;
    this.#origin.blame(() => checkLabel(text));
    return String(text);
  }

  get #look(): "off" | "rest" | "hover" | "down" {
    const { mouse, keyboard } = this.devices, { buttons, screen } = mouse, { key } = this;
    if (!this.#enabled) return "off";
    if (this.clock.halted) return "rest";
    if (buttons.armed === this && this.covers(screen, FINGER_SLACK)) return "down";
    if (keyboard.pushed === this && keyboard.states.held(key!)) return "down";
    return mouse.hovers && buttons.under(screen) === this ? "hover" : "rest";
  }

  #draw(pen: Pen): void {
    const { x, y, width, height } = this.box, look = this.#look, text = this.#text;
    const { fill = FILL, size = fittingSize(text, this.box), font = FONT, corner = height / 5 } =
      this.options;
    const base = parseColour(CALL, typeof fill === "function" ? fill() : fill), ink = inkFor(base);
    const face = look === "hover"
      ? between(base, ink, 0.15)
      : look === "down"
      ? between(base, BLACK, 0.25)
      : base;
    pen.group({ x, y: look === "down" ? y + 1 : y, opacity: look === "off" ? 0.4 : 1 }, (pen) => {
      pen.rect(0, 0, width, height, { fill: toCss(face), corner });
      pen.text(text, 0, 0, { fill: this.options.colour ?? toCss(ink), size, font });
    });
  }
}

/** The size at which a label fits its box, with about a letter to spare. */
function fittingSize(text: string, { width, height }: Box): number {
  const lines = text.split("\n");
  return Math.min(height / (1.25 * (lines.length + 1)), width / (widestOf(lines, BOLD) + 0.6));
}

function checkLabel(label: unknown): void {
  if (typeof label === "string" || typeof label === "number") return;
  throw wrong(CALL, "the label", "text, a number or a function that gives one", label);
}

/** A run with no display never draws a button, so its mistakes are found here. */
function checkButton(label: Label, box: Box, options: ButtonOptions): void {
  if (typeof label !== "function") checkLabel(label);
  checkBox(CALL, "box", box);
  checkOptions(CALL, options, OPTIONS);
  const { key, fill, colour, size, font, corner, enabled, once = false } = options;
  checkBoolean(CALL, "once", once);
  if (key !== undefined) checkKey(CALL, key);
  if (fill !== undefined && typeof fill !== "function") parseColour(CALL, fill);
  if (colour !== undefined) parseColour(CALL, colour);
  if (size !== undefined) positive(CALL, "size", size);
  if (font !== undefined) letteringOf(font, "center", "middle");
  if (corner !== undefined) notNegative(CALL, "corner", corner);
  if (enabled !== undefined) checkFunction(CALL, "enabled", enabled);
}
