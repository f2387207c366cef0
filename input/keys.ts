import { Subject } from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import type { Clock } from "../scheduler/clock.ts";
import { isHeard } from "../scheduler/subscriptions.ts";
import type { Buttons, Pressable } from "./buttons.ts";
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
  /** Each character that is typed or pasted, as the layout gives it. Backspace is `"\b"`, and Enter is `"\n"`. */
  readonly typed$: Observable<string>;
}

/** The state behind `sim.keys`. */
export class Keyboard implements Keys {
  readonly down$: Observable<string>;
  readonly up$: Observable<string>;
  readonly typed$: Observable<string>;
  readonly states: ButtonStates<string> = new ButtonStates();
  /** The keys that the program has asked about, which a touch screen shows as buttons. */
  readonly asked: Set<string> = new Set();
  /** The button that the latest key to go down has pressed, if any. */
  pushed: Pressable | undefined;
  readonly #downs = new Subject<string>();
  readonly #ups = new Subject<string>();
  readonly #typed = new Subject<string>();

  constructor(private readonly clock: Clock, readonly buttons: Buttons) {
    this.typed$ = clock.adopt(this.#typed, true).asObservable();
    this.down$ = clock.adopt(this.#downs, true).asObservable();
    this.up$ = clock.adopt(this.#ups, true).asObservable();
  }

  /** Whether the program listens to every key. */
  get observed(): boolean {
    return this.#downs.observed || this.#ups.observed;
  }

  /** Whether the program takes text now. Hosts feed it none at other times. */
  get typing(): boolean {
    return isHeard(this.#typed);
  }

  /** Whether the program listens for a key, or with none given, for any. */
  hears(code?: string): boolean {
    if (this.observed || this.typing) return true;
    const codes = [...this.asked, ...this.buttons.keys];
    return code ? codes.includes(code) : codes.length > 0;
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
    // A button that a subscriber makes must not get the same press.
    const button = this.pushed = this.buttons.withKey(code, this.typing);
    this.#downs.next(code);
    this.buttons.press(button);
  }

  type(text: string): void {
    for (const character of text) {
      this.#typed.next(character);
      this.clock.scheduler.flush();
    }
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
