import { Subject } from "../deps/rxjs.ts";
import type { Observable } from "../deps/rxjs_types.ts";
import type { Clock } from "../scheduler/clock.ts";
import { checkKey, MODIFIERS } from "./key_codes.ts";
import { Switches } from "./switches.ts";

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
  readonly switches: Switches<string> = new Switches();
  /** The keys that the program has asked about, for a touch screen to offer. */
  readonly asked: Set<string> = new Set();
  readonly #downs = new Subject<string>();
  readonly #ups = new Subject<string>();

  constructor(clock: Clock) {
    this.down$ = clock.adopt(this.#downs).asObservable();
    this.up$ = clock.adopt(this.#ups).asObservable();
  }

  /** Whether the program listens to every key. */
  get observed(): boolean {
    return this.#downs.observed || this.#ups.observed;
  }

  held(code: string): boolean {
    return this.switches.held(this.#ask("sim.keys.held", code));
  }

  pressed(code: string): boolean {
    return this.switches.pressed(this.#ask("sim.keys.pressed", code));
  }

  axis(negative: string, positive: string): number {
    const pull = (code: string): number => +this.switches.held(this.#ask("sim.keys.axis", code));
    return pull(positive) - pull(negative);
  }

  // macOS sends no key-up while Meta is down. So a second key-down then is a new press, and
  // letting go of Meta lets go of the rest.
  press(code: string): void {
    const { down } = this.switches;
    if (down.has(code)) {
      if (MODIFIERS.includes(code) || !(down.has("MetaLeft") || down.has("MetaRight"))) return;
      this.release(code);
    }
    this.switches.press(code);
    this.#downs.next(code);
  }

  release(code: string): void {
    if (!this.switches.release(code)) return;
    this.#ups.next(code);
    if (!code.startsWith("Meta")) return;
    for (const other of this.switches.down) if (!MODIFIERS.includes(other)) this.release(other);
  }

  #ask(call: string, code: string): string {
    if (!this.asked.has(code)) this.asked.add(checkKey(call, code));
    return code;
  }
}
