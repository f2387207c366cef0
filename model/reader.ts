import type { Origin } from "../errors/mistake.ts";
import { currentReading, type Source, whileReading } from "../scheduler/reads.ts";
import { changedInPlace } from "./change/write_watch.ts";
import type { World } from "./world.ts";

/**
 * Runs a user's function that only looks at the run: a draw function, a `select` function or a
 * measure. It notes what the function reads, refuses its writes, and gives it random numbers of its
 * own.
 */
export class Reader {
  /** What the latest call read. */
  readonly reads: Set<Source> = new Set();
  readonly #world: World;
  readonly #what: string;
  readonly #id: number;
  #revisions = 0;

  /** `what` names the function in messages, as in "a measure". */
  constructor(world: World, what: string, id: number = Reader.nextId(world)) {
    this.#world = world;
    this.#what = what;
    this.#id = id;
  }

  /** Numbers a new reader. One made from outside must not change the numbers of the run's own. */
  static nextId(world: World): number {
    return world.clock.isRunning && !currentReading() ? ++world.run.readers : 0;
  }

  /** A reader with the same random numbers, whose calls leave this one's `reads` alone. */
  twin(): Reader {
    return new Reader(this.#world, this.#what, this.#id);
  }

  /** Whether something that the latest call read has changed since. */
  get outdated(): boolean {
    return this.#sum() !== this.#revisions;
  }

  /** Calls `read` inside the run. Calls with the same `turn` get the same random numbers. */
  call<T>(turn: number, read: () => T): T {
    const { reads } = this, { writeWatch } = this.#world;
    const reading = { what: this.#what, reads, key: [this.#id, turn], watch: writeWatch };
    if (reads.size > 0) reads.clear();
    const result = this.#world.clock.enter(() => whileReading(reading, read));
    this.#revisions = this.#sum();
    return result;
  }

  /** As `call`, for a function that not every run calls. A change in place is then an error at `origin`. */
  callWatched<T>(turn: number, origin: Origin, name: string, read: () => T): T {
    const { clock, writeWatch } = this.#world;
    return clock.enter(() => {
      let result!: T;
      const written = writeWatch.during(() => result = this.call(turn, read));
      if (written) throw origin.error(name, `${this.#what} ${changedInPlace(written)}`);
      return result;
    });
  }

  /** Revisions only grow, so their sum changes whenever one of them does. */
  #sum(): number {
    let sum = 0;
    for (const source of this.reads) sum += source.revision;
    return sum;
  }
}
