import { Subject } from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import { whole } from "../errors/checks.ts";
import type { Clock } from "../scheduler/clock.ts";
import type { Point } from "../math/geometry.ts";
import { noteRead, type Source } from "../scheduler/reads.ts";
import { type Buttons, FINGER_SLACK } from "./buttons.ts";
import { LAST_BUTTON } from "./key_codes.ts";
import { ButtonStates } from "./button_states.ts";

/** Where the pointer was when something happened. */
export interface PointerSpot {
  /** In pixels from the top left. */
  readonly screen: Point;
  /** In world units. */
  readonly world: Point;
  /** 0 is the main button, 1 the middle one and 2 the right one. For a move, the button held, or 0. */
  readonly button: number;
}

/** One piece of a drag. Each begins where the last one ended. */
export interface Drag {
  /** Where it began. */
  readonly from: PointerSpot;
  /** Where it ended. */
  readonly to: PointerSpot;
}

/** The mouse, or a finger. It starts in the middle of the screen. */
export interface Pointer {
  /** Where it is, in pixels from the top left. */
  readonly screen: Point;
  /** Where it is in the world, as the camera now stands. */
  readonly world: Point;
  /** Whether a button is down: 0 (main, the default), 1 (middle) or 2 (right). */
  held(button?: number): boolean;
  /** Whether a button went down in this tick. */
  pressed(button?: number): boolean;
  /** Each move, with or without a button down. */
  readonly move$: Observable<PointerSpot>;
  /** Each press of a button. */
  readonly down$: Observable<PointerSpot>;
  /** Each release of a button. */
  readonly up$: Observable<PointerSpot>;
  /** Each move with a button down. */
  readonly drag$: Observable<Drag>;
  /** As `drag$`, plus a piece of no length for each press, so that a tap counts too. */
  readonly strokes$: Observable<Drag>;
  /** Each turn of the wheel in pixels, positive towards the user. One notch is 48. */
  readonly wheel$: Observable<number>;
}

/** What the pointer needs to know of a `sim.drag`. */
export interface Grabber {
  /** Of the run or the scene that it belongs to. */
  readonly clock: Clock;
  readonly held: unknown;
  /** The topmost of its things that are nearest to the pointer: how far off it is, and a way to take it. */
  nearest(): { pixels: number; grab(): void } | undefined;
  follow(): void;
  drop(): void;
}

/** What the pointer needs to know of the camera. */
interface Lens {
  readonly value: { zoom: number };
  toWorld(screen: Point): Point;
}

/** The state behind `sim.pointer`. */
export class Mouse implements Pointer, Source {
  revision = 0;
  readonly move$: Subject<PointerSpot> = new Subject();
  readonly down$: Subject<PointerSpot> = new Subject();
  readonly up$: Subject<PointerSpot> = new Subject();
  readonly drag$: Subject<Drag> = new Subject();
  readonly strokes$: Subject<Drag> = new Subject();
  readonly wheel$: Subject<number> = new Subject();
  readonly states: ButtonStates<number> = new ButtonStates();
  /** Whether the program has been told where the pointer is. Until then, no move has mattered. */
  placeWasRead = false;
  /** In the order of making. */
  readonly grabbers: Set<Grabber> = new Set();
  /** Whether it has moved freely since its last press. A finger that has lifted is nowhere. */
  hovers = false;
  #at: Point;
  #dragEnd: PointerSpot | undefined;
  #asked = false;

  constructor(clock: Clock, start: Point, readonly camera: Lens, readonly buttons: Buttons) {
    this.#at = start;
    for (const spots of [this.move$, this.down$, this.up$]) clock.adopt(spots, true);
    for (const pieces of [this.drag$, this.strokes$]) clock.adopt(pieces, true);
    clock.adopt(this.wheel$, true);
  }

  get screen(): Point {
    noteRead(this);
    this.placeWasRead = true;
    return { ...this.#at };
  }

  get world(): Point {
    return this.camera.toWorld(this.screen);
  }

  /** Whether the program has asked about presses, subscribes to them, or has things to press. */
  get listens(): boolean {
    if (this.buttons.all.size > 0 || this.grabbers.size > 0) return true;
    const streams = [this.down$, this.up$, this.drag$, this.strokes$];
    return this.#asked || streams.some((stream) => stream.observed);
  }

  /** Whether `sim.drag` holds anything. */
  get holding(): boolean {
    return [...this.grabbers].some(({ held }) => held);
  }

  held(button = 0): boolean {
    this.#asked = true;
    return this.states.held(whole("sim.pointer.held", "button", button, 0, LAST_BUTTON));
  }

  pressed(button = 0): boolean {
    this.#asked = true;
    return this.states.pressed(whole("sim.pointer.pressed", "button", button, 0, LAST_BUTTON));
  }

  move(x: number, y: number): void {
    if (x === this.#at.x && y === this.#at.y) return;
    this.#at = { x, y };
    this.revision++;
    const [button] = this.states.down;
    this.hovers = button === undefined && !this.buttons.armed;
    for (const grabber of this.grabbers) grabber.follow();
    const from = this.#dragEnd!, to = this.#dragEnd = this.#spot(button ?? 0);
    this.move$.next(to);
    if (button === undefined) return;
    this.drag$.next({ from, to });
    this.strokes$.next({ from, to });
  }

  press(button: number): void {
    const { buttons } = this;
    if (this.states.down.has(button)) return;
    this.hovers = false;
    this.placeWasRead ||= this.listens;
    if (button === 0 && (buttons.armed ??= buttons.under(this.#at))) return;
    this.states.press(button);
    if (button === 0) this.#grab();
    const spot = this.#dragEnd = this.#spot(button);
    this.down$.next(spot);
    this.strokes$.next({ from: spot, to: spot });
  }

  release(button: number): void {
    const { buttons } = this, { armed } = buttons;
    if (button === 0 && armed) {
      buttons.armed = undefined;
      if (armed.covers(this.#at, FINGER_SLACK)) buttons.press(armed);
    }
    if (!this.states.release(button)) return;
    this.up$.next(this.#spot(button));
    if (button === 0) { for (const grabber of this.grabbers) grabber.drop(); }
  }

  /** Lets go of all, and presses no `sim.button`. */
  blur(): void {
    this.buttons.armed = undefined;
    for (const button of this.states.down) this.release(button);
  }

  /** Takes the topmost thing under the pointer, or else the nearest that a finger may have meant. */
  #grab(): void {
    let best: ReturnType<Grabber["nearest"]>;
    for (const grabber of this.grabbers) {
      const found = grabber.clock.halted ? undefined : grabber.nearest();
      if (found && found.pixels <= (best?.pixels ?? FINGER_SLACK)) best = found;
    }
    best?.grab();
  }

  #spot(button: number): PointerSpot {
    if (this.listens || this.move$.observed) this.placeWasRead = true;
    return { screen: { ...this.#at }, world: this.camera.toWorld(this.#at), button };
  }
}
