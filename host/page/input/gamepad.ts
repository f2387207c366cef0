import type { Timeline } from "../history/timeline.ts";
import { CROSSES } from "./keypad.ts";
import type { LiveInput } from "./live_input.ts";

/** How far a stick goes to press a key, and comes back to release it. The gap stops a flutter. */
const PRESS_AT = 0.4, RELEASE_AT = 0.3;

/** In the web's standard layout: the pad's up, left, down and right. */
const PAD = [12, 14, 13, 15];

/** These come first among the buttons, since they are most often a game's main action. */
const MAIN_KEYS = ["Space", "Enter"];

/** The crosses that a program steers with, the arrows first, and its other keys in the buttons' order. */
function layoutOf(codes: Set<string>): { crosses: string[][]; others: string[] } {
  const [wasd, arrows] = CROSSES, [w, a, s, d] = wasd.map((code) => codes.has(code));
  // An S alone is more likely to shoot than to steer.
  const crosses = [
    ...arrows.some((code) => codes.has(code)) ? [arrows] : [],
    ...w && s || a && d ? [wasd] : [],
  ];
  const others = [...new Set([...MAIN_KEYS, ...[...codes].sort()])]
    .filter((code) => codes.has(code) && !crosses.flat().includes(code));
  return { crosses, others };
}

/** Has gamepads press the keys that the program uses. */
export class Gamepads {
  /** Keys are only ever added, so that a button keeps its meaning from scene to scene. */
  readonly #codes: Set<string>;
  #down = new Set<string>();
  #connected = false;

  /** `named` are the keys that the program's text mentions. */
  constructor(
    named: readonly string[],
    private readonly timeline: Timeline,
    private readonly input: LiveInput,
  ) {
    this.#codes = new Set(named);
    addEventListener("gamepadconnected", () => this.#connected = true);
  }

  /** Call it once a frame, before the ticks. A browser has no events for a gamepad's buttons. */
  poll(): void {
    if (!this.#connected) return;
    const { input } = this, before = this.#down;
    // An embedded page leaves the gamepad to its host, until it is clicked.
    const after = this.#down = new Set(self === top || document.hasFocus() ? this.#pressed() : []);
    for (const code of before) if (!after.has(code)) input.keyUp(code);
    for (const code of after) if (!before.has(code)) input.keyDown(code);
  }

  #pressed(): string[] {
    const codes = this.#codes, { buttons } = this.timeline.run.input.keyboard;
    for (const code of [...this.input.keysInUse, ...buttons.keys]) codes.add(code);
    const { crosses, others } = layoutOf(codes);
    return navigator.getGamepads().filter((pad) => pad !== null).flatMap((pad, player) => {
      const isDown = (button: number): boolean => pad.buttons[button]?.pressed;
      const [own = [], other = []] = player % 2 ? crosses.toReversed() : crosses;
      // In any other layout these axes may be triggers, which rest at one end.
      const rightStick = pad.mapping === "standard" ? pad.axes.slice(2) : [];
      return [
        ...this.#leaning(own, pad.axes),
        ...this.#leaning(other, rightStick),
        ...own.filter((_, way) => isDown(PAD[way])),
        ...others.slice(0, PAD[0]).filter((_, button) => isDown(button)),
      ];
    }).filter((code) => codes.has(code));
  }

  /** The keys of a cross that a stick leans towards. */
  #leaning(cross: string[], [x = 0, y = 0]: readonly number[]): string[] {
    const leans = [-y, -x, y, x];
    return cross.filter((code, way) => leans[way] > (this.#down.has(code) ? RELEASE_AT : PRESS_AT));
  }
}
