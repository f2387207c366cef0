// An agent stays the user's own object. Its x and y become accessors, so that its population hears
// of every move, and what they need is kept in private fields that no other code can see.

import type { Point } from "../geometry.ts";

/** A population, as its agents know it. Each call returns the coordinate as it was stored. */
export interface Home {
  setX(agent: Point, slot: number, x: number): number;
  setY(agent: Point, slot: number, y: number): number;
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
  #x = 0;
  #y = 0;

  static readonly #X: PropertyDescriptor & ThisType<Resident & Point> = {
    enumerable: true,
    get() {
      return this.#x;
    },
    set(x: number) {
      this.#x = this.#home === undefined ? x : this.#home.setX(this, this.#slot, x);
    },
  };

  static readonly #Y: PropertyDescriptor & ThisType<Resident & Point> = {
    enumerable: true,
    get() {
      return this.#y;
    },
    set(y: number) {
      this.#y = this.#home === undefined ? y : this.#home.setY(this, this.#slot, y);
    },
  };

  /** Whether an object is an agent, or has been one. */
  static is(object: object): boolean {
    return #home in object;
  }

  static enter(object: object, home: Home, slot: number): void {
    if (!(#home in object)) {
      new Resident(object);
      Object.defineProperty(object, "x", Resident.#X);
      Object.defineProperty(object, "y", Resident.#Y);
    }
    (object as Resident).#home = home;
    (object as Resident).#slot = slot;
  }

  static leave(agent: object): void {
    (agent as Resident).#home = undefined;
  }

  /** Sets both coordinates, and tells nobody. */
  static place(agent: object, x: number, y: number): void {
    (agent as Resident).#x = x;
    (agent as Resident).#y = y;
  }

  /** The slot of an object that lives in `home`, or else -1. */
  static slotIn(home: Home, object: object): number {
    return #home in object && object.#home === home ? object.#slot : -1;
  }

  static isHoused(object: object): boolean {
    return #home in object && object.#home !== undefined;
  }
}
