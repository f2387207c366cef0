import { Observable } from "../deps/rxjs.ts";
import type { Observable as Stream } from "../deps/rxjs_types.ts";
import { mistake, Origin } from "../errors/mistake.ts";
import type { Clock } from "../scheduler/clock.ts";
import { LAST } from "./listeners.ts";
import type { SeededRandom } from "../math/random.ts";
import { currentReading, type Source } from "../scheduler/reads.ts";
import { select } from "./selection.ts";
import { Signal } from "./signal.ts";
import type { Member, World } from "./world.ts";

/** A large state that is a stream of itself. It emits at most once a tick, after the updates. */
export interface Changing<Self> extends Stream<Self> {
  /** A stream of copies of something worked out from it, each time that changes. */
  select<Part>(part: (self: Self) => Part): Stream<Part>;
}

/** The base of populations, networks and grids, which are too large to be copied or compared as models are. */
export abstract class Collection<Self> extends Observable<Self>
  implements Changing<Self>, Member, Source {
  revision = 0;
  readonly origin: Origin = new Origin();
  protected readonly world: World;
  protected readonly clock: Clock;
  protected readonly generator: SeededRandom;
  #madeSignal: Signal<Self> | undefined;
  /** For the subscribers that come last, if there are any. */
  #lastSignal: Signal<Self> | undefined;
  #emittedRevision = 0;
  #emittedAt = -1;
  #reportedRevision = 0;

  /**
   * One that is `derived` from the run's state, as a grid of distances is, is no member of it. So a
   * reader may make it, and the run does not keep it in memory unless it is used as a stream.
   */
  constructor(world: World, generator: SeededRandom, derived = false) {
    super((subscriber) => {
      const signal = !derived && LAST.follows(subscriber)
        ? this.#lastSignal ??= this.#newSignal()
        : this.#signal;
      return signal.subscribe(subscriber);
    });
    this.world = world;
    this.generator = generator;
    this.clock = world.clock;
    if (derived) return;
    this.#madeSignal = this.#newSignal();
    world.add(this);
  }

  abstract get kind(): Member["kind"];
  abstract contents(): unknown;
  abstract exposed(): unknown;
  /** Whether it has changed, since this was last asked, in a way that no call told it of. */
  protected abstract changedInPlace(): boolean;

  select<Part>(part: (self: Self) => Part): Observable<Part> {
    // A reader's random numbers go by emissions, which only the signal counts.
    return select(this.world, this.#signal, part);
  }

  /** An Observable's `forEach` would wait for emissions, which is never what is meant here. */
  override forEach(): never {
    throw mistake(
      "forEach",
      "this is a stream. To go through what it holds, use step or a for loop.",
    );
  }

  settle(): boolean {
    const { count } = this.clock;
    if (this.changedInPlace()) this.revision++;
    if (this.revision === this.#emittedRevision || count === this.#emittedAt) return false;
    this.#emittedRevision = this.revision;
    this.#emittedAt = count;
    this.#signal.publish(this as unknown as Self);
    return true;
  }

  endTick(): void {
    if (this.revision === this.#reportedRevision) return;
    this.#reportedRevision = this.revision;
    this.#lastSignal?.publish(this as unknown as Self);
  }

  /** Call this before a change. */
  protected write(call: string): void {
    this.clock.checkChange(call);
    this.revision++;
  }

  /** Whether the run itself is asking. A reader's query, or one from outside, must leave no trace. */
  protected askedByRun(): boolean {
    return currentReading() === undefined && this.clock.isRunning;
  }

  /** The generator for a query, which uses up the run's numbers only if the run itself is asking. */
  protected randomForQuery(): SeededRandom {
    return this.askedByRun() ? this.generator : this.generator.aside;
  }

  get #signal(): Signal<Self> {
    if (this.#madeSignal) return this.#madeSignal;
    const { selections } = this.world;
    selections.add(this);
    this.clock.own({ unsubscribe: () => void selections.delete(this) });
    this.#emittedRevision = this.revision;
    return this.#madeSignal = this.#newSignal();
  }

  #newSignal(): Signal<Self> {
    return new Signal(this.clock, this as unknown as Self);
  }
}

/** One whose parts can be written through any reference, so that each tick counts as a change. */
export abstract class TickingCollection<Self> extends Collection<Self> {
  #settledAt = 0;

  protected changedInPlace(): boolean {
    const before = this.#settledAt;
    this.#settledAt = this.clock.count;
    return before !== this.#settledAt;
  }
}
