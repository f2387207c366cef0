import type { Point } from "../math/geometry.ts";
import type { Clock } from "../scheduler/clock.ts";
import { isTextKey } from "./key_codes.ts";

/** How many pixels a finger may miss by. A run is not told what points at it, so a mouse may too. */
export const FINGER_SLACK = 20;

/** What the pointer and the keyboard need to know of a `sim.button`. */
export interface Pressable {
  /** Of the run or the scene that it belongs to. */
  readonly clock: Clock;
  readonly layer: number;
  readonly key: string | undefined;
  /** Whether a place on the screen is on it, or within `slack` pixels. */
  covers(at: Point, slack: number): boolean;
  press(): void;
}

/** The buttons of a run and its scenes. A press or a key goes to one: the front one that hears it. */
export class Buttons {
  /** In the order of making. */
  readonly all: Set<Pressable> = new Set();
  /** The one that the pointer went down on, until it goes up. */
  armed: Pressable | undefined;

  /** The keys that press a button now. */
  get keys(): string[] {
    return [...this.all].flatMap(({ key, clock }) => key && !clock.halted ? key : []);
  }

  under(at: Point): Pressable | undefined {
    return this.#front((button) => button.covers(at, 0));
  }

  /** While the program takes text, a key that types presses no button. */
  withKey(code: string, typing: boolean): Pressable | undefined {
    return typing && isTextKey(code) ? undefined : this.#front(({ key }) => key === code);
  }

  /** Presses a button, unless it has gone or been paused since it was chosen. */
  press(button: Pressable | undefined): void {
    if (button && this.all.has(button) && !button.clock.halted) button.press();
  }

  #front(fits: (button: Pressable) => boolean): Pressable | undefined {
    let front: Pressable | undefined;
    for (const button of this.all) {
      if (button.clock.halted || front && button.layer < front.layer) continue;
      if (fits(button)) front = button;
    }
    return front;
  }
}
