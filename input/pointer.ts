import { Subject } from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import { whole } from "../errors/checks.ts";
import type { Clock } from "../scheduler/clock.ts";
import type { Point } from "../math/geometry.ts";
import { noteRead, type Source } from "../scheduler/reads.ts";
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

/** The highest button number. */
export const LAST_BUTTON = 4;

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
  #at: Point;
  #dragEnd: PointerSpot | undefined;
  #asked = false;

  constructor(clock: Clock, start: Point, private readonly toWorld: (screen: Point) => Point) {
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
    return this.toWorld(this.screen);
  }

  /** Whether the program has asked about the buttons, or subscribes to them. */
  get listens(): boolean {
    const streams = [this.down$, this.up$, this.drag$, this.strokes$];
    return this.#asked || streams.some((stream) => stream.observed);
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
    const from = this.#dragEnd!, to = this.#dragEnd = this.#spot(button ?? 0);
    this.move$.next(to);
    if (button === undefined) return;
    this.drag$.next({ from, to });
    this.strokes$.next({ from, to });
  }

  press(button: number): void {
    if (this.states.down.has(button)) return;
    this.states.press(button);
    const spot = this.#dragEnd = this.#spot(button);
    this.down$.next(spot);
    this.strokes$.next({ from: spot, to: spot });
  }

  release(button: number): void {
    if (this.states.release(button)) this.up$.next(this.#spot(button));
  }

  #spot(button: number): PointerSpot {
    if (this.listens || this.move$.observed) this.placeWasRead = true;
    return { screen: { ...this.#at }, world: this.toWorld(this.#at), button };
  }
}
