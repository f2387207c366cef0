import { checkText, finite, whole, wrong } from "../errors/checks.ts";
import type { Saved } from "../model/saved.ts";
import { checkKey, LAST_BUTTON } from "./key_codes.ts";
import type { Keyboard } from "./keys.ts";
import { isScalar, type Params, type Scalar } from "./params.ts";
import type { Mouse } from "./pointer.ts";

/** Feeds input to an instance. Each call waits for the start of the next tick. */
export interface Input {
  /** A key goes down. */
  keyDown(code: string): void;
  /** A key goes up. */
  keyUp(code: string): void;
  /** Text is typed, for `keys.typed$`. No key goes down. */
  type(text: string): void;
  /** The pointer moves to a place on the screen. */
  pointerMove(x: number, y: number): void;
  /** A button goes down: by default 0, the main one. */
  pointerDown(button?: number): void;
  /** A button goes up. */
  pointerUp(button?: number): void;
  /** The wheel turns, in pixels, positive towards the user. */
  wheel(pixels: number): void;
  /** The focus is lost, which lets go of every key and button. */
  blur(): void;
  /** A parameter changes. */
  set(param: string, value: Scalar): void;
}

/** What a host can feed besides. */
interface HostInput extends Input {
  /** The store holds another value for a `sim.saved` than the run does. `text` is its JSON. */
  stored(name: string, text: string): void;
}

/** One call of `HostInput`: its name, then its arguments. */
export type InputEvent = {
  [Name in keyof HostInput]: [Name, ...Parameters<HostInput[Name]>];
}[keyof HostInput];

type Check = (call: string, value: never) => unknown;

const numberCalled = (name: string): Check => (call, value) => finite(call, name, value);
const checkButton: Check = (call, value) => whole(call, "button", value, 0, LAST_BUTTON);
const textCalled = (name: string): Check => (call, value) => checkText(call, name, value);
const checkValue: Check = (call, value) => {
  if (!isScalar(value)) throw wrong(call, "the value", "a number, boolean or text", value);
};
const checkJson: Check = (call, value) => {
  if (typeof value !== "string") throw wrong(call, "the value", "JSON text", value);
  JSON.parse(value);
};

/** A check for each argument of each call. */
const ARGUMENTS: Record<keyof HostInput, Check[]> = {
  keyDown: [checkKey],
  keyUp: [checkKey],
  type: [textCalled("what is typed")],
  pointerMove: [numberCalled("x"), numberCalled("y")],
  pointerDown: [checkButton],
  pointerUp: [checkButton],
  wheel: [numberCalled("pixels")],
  blur: [],
  set: [textCalled("the name"), checkValue],
  stored: [textCalled("the name"), checkJson],
};

function checkArguments([name, ...values]: InputEvent): void {
  ARGUMENTS[name].forEach((check, i) => check(`input.${name}`, values[i] as never));
}

/** Whether a value read from a recording is a call that `Input` accepts. */
export function isInputEvent(value: unknown): value is InputEvent {
  if (!Array.isArray(value) || typeof value[0] !== "string") return false;
  try {
    checkArguments(value as InputEvent);
    return value.length === 1 + ARGUMENTS[value[0] as keyof HostInput].length;
  } catch {
    return false;
  }
}

/** Makes the call that `event` stands for. */
export function feed(input: HostInput, [name, ...values]: InputEvent): void {
  Reflect.apply(input[name], input, values);
}

/** Checks each input event, and queues it until the next tick begins. */
export class InputQueue implements HostInput {
  /** Called with each event just before it takes effect, for recording. */
  onApply: ((event: InputEvent) => void) | undefined;
  #waiting: [InputEvent, () => void][] = [];

  constructor(
    readonly keyboard: Keyboard,
    private readonly mouse: Mouse,
    private readonly params: Params,
    private readonly saved: Saved,
  ) {}

  keyDown(code: string): void {
    this.#add(["keyDown", code], () => this.keyboard.press(code));
  }

  keyUp(code: string): void {
    this.#add(["keyUp", code], () => this.keyboard.release(code));
  }

  type(text: string): void {
    if (text !== "") this.#add(["type", text], () => this.keyboard.type(text));
  }

  pointerMove(x: number, y: number): void {
    // Adding 0 turns -0 into 0, as a recording would.
    this.#add(["pointerMove", x, y], () => this.mouse.move(x + 0, y + 0));
  }

  pointerDown(button = 0): void {
    this.#add(["pointerDown", button], () => this.mouse.press(button));
  }

  pointerUp(button = 0): void {
    this.#add(["pointerUp", button], () => this.mouse.release(button));
  }

  wheel(pixels: number): void {
    if (pixels === 0) return;
    this.#add(["wheel", pixels], () => this.mouse.wheel$.next(pixels));
  }

  blur(): void {
    this.#add(["blur"], () => {
      for (const code of this.keyboard.states.down) this.keyboard.release(code);
      this.mouse.blur();
    });
  }

  set(name: string, given: Scalar): void {
    const param = this.params.find(name), value = param.parse(given);
    this.#add(["set", name, value], () => param.value === value || param.publish(value));
  }

  stored(name: string, text: string): void {
    this.#add(["stored", name, text], () => this.saved.take(name, text));
  }

  /** Applies the queued events. `afterEach` may throw to stop. */
  beginTick(afterEach: () => void): void {
    this.keyboard.states.beginTick();
    this.mouse.states.beginTick();
    if (this.#waiting.length === 0) return;
    for (const [event, apply] of this.#waiting.splice(0)) {
      this.onApply?.(event);
      apply();
      afterEach();
    }
  }

  #add(event: InputEvent, apply: () => void): void {
    checkArguments(event);
    this.#waiting.push([event, apply]);
  }
}
