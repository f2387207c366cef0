// An agent stays the user's own object. Its x and y become accessors, so that its population hears
// of every move, and what they need is kept in private fields that no other code can see.

import type { Point } from "../geometry.ts";

/** A population, as its agents know it. */
export interface Home {
  /** The x and y of each slot. */
  readonly places: Float64Array;
  setX(slot: number, x: number): void;
  setY(slot: number, y: number): void;
}

/** A constructor that returns its argument makes a subclass put its fields on that object. */
class Given {
  constructor(object: object) {
    return object;
  }
}

/** The hidden part of an agent. */
export class Resident extends Given {
  #home: Home | undefined;
  #slot = 0;
  /** Its place while it has no home. */
  #place: Point | undefined;

  static readonly #X: PropertyDescriptor & ThisType<Resident> = {
    enumerable: true,
    get() {
      return this.#home === undefined ? this.#place!.x : this.#home.places[2 * this.#slot];
    },
    set(x: number) {
      if (this.#home === undefined) this.#place!.x = x;
      else this.#home.setX(this.#slot, x);
    },
  };

  static readonly #Y: PropertyDescriptor & ThisType<Resident> = {
    enumerable: true,
    get() {
      return this.#home === undefined ? this.#place!.y : this.#home.places[2 * this.#slot + 1];
    },
    set(y: number) {
      if (this.#home === undefined) this.#place!.y = y;
      else this.#home.setY(this.#slot, y);
    },
  };

  /** Whether an object is an agent, or has been one. */
  static is(object: object): boolean {
    return #home in object;
  }

  static isHoused(agent: object): boolean {
    return (agent as Resident).#home !== undefined;
  }

  /** Makes an object an agent, which must then `enter` a home. */
  static adopt(object: object): void {
    new Resident(object);
    Object.defineProperty(object, "x", Resident.#X);
    Object.defineProperty(object, "y", Resident.#Y);
  }

  static enter(agent: object, home: Home, slot: number): void {
    (agent as Resident).#home = home;
    (agent as Resident).#slot = slot;
  }

  static leave(agent: object, place: Point): void {
    (agent as Resident).#home = undefined;
    (agent as Resident).#place = place;
  }

  /** The slot of an object that lives in `home`, or else 0. */
  static slotIn(home: Home, object: object): number {
    return #home in object && object.#home === home ? object.#slot : 0;
  }
}
