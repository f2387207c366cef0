import { Subject } from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import type { Clock } from "../scheduler/clock.ts";
import { checkKey, MODIFIERS } from "./key_codes.ts";
import { ButtonStates } from "./button_states.ts";

/** The keyboard. Codes are the web's, such as `"ArrowUp"`, `"KeyW"` and `"Space"`. */
export interface Keys {
  /** Whether the key is down. A tap shorter than a tick counts for one tick. */
  held(code: string): boolean;
  /** Whether the key went down in this tick. */
  pressed(code: string): boolean;
  /** -1 while the first key is held, 1 while the second is, and 0 for both or neither. */
  axis(negative: string, positive: string): number;
  /** The code of each key that goes down. */
  readonly down$: Observable<string>;
  /** The code of each key that goes up. */
  readonly up$: Observable<string>;
}

/** The state behind `sim.keys`. */
export class Keyboard implements Keys {
  readonly down$: Observable<string>;
  readonly up$: Observable<string>;
  readonly states: ButtonStates<string> = new ButtonStates();
  /** The keys that the program has asked about, which a touch screen shows as buttons. */
  readonly asked: Set<string> = new Set();
  readonly #downs = new Subject<string>();
  readonly #ups = new Subject<string>();

  constructor(clock: Clock) {
    this.down$ = clock.adopt(this.#downs, true).asObservable();
    this.up$ = clock.adopt(this.#ups, true).asObservable();
  }

  /** Whether the program listens to every key. */
  get observed(): boolean {
    return this.#downs.observed || this.#ups.observed;
  }

  held(code: string): boolean {
    return this.states.held(this.#noteAsked("sim.keys.held", code));
  }

  pressed(code: string): boolean {
    return this.states.pressed(this.#noteAsked("sim.keys.pressed", code));
  }

  axis(negative: string, positive: string): number {
    const pull = (code: string): number =>
      +this.states.held(this.#noteAsked("sim.keys.axis", code));
    return pull(positive) - pull(negative);
  }

  // macOS sends no key-up while Meta is down. So with Meta down, a repeated key-down is a new press,
  // and releasing Meta releases every key that is not a modifier.
  press(code: string): void {
    const { down } = this.states;
    if (down.has(code)) {
      if (MODIFIERS.includes(code) || !(down.has("MetaLeft") || down.has("MetaRight"))) return;
      this.release(code);
    }
    this.states.press(code);
    this.#downs.next(code);
  }

  release(code: string): void {
    if (!this.states.release(code)) return;
    this.#ups.next(code);
    if (!code.startsWith("Meta")) return;
    for (const other of this.states.down) if (!MODIFIERS.includes(other)) this.release(other);
  }

  #noteAsked(call: string, code: string): string {
    if (!this.asked.has(code)) this.asked.add(checkKey(call, code));
    return code;
  }
}
