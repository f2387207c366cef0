import { map, Observable as Stream, type Subscription } from "../deps/rxjs.ts";
import type { BehaviorSubject, Observable } from "../deps/rxjs_types.ts";
import { checkFunction, checkOptions, checkSynchronous } from "../errors/checks.ts";
import { mistake, Origin } from "../errors/mistake.ts";
import type { Tick } from "../scheduler/clock.ts";
import { ChangeCheck } from "./change/change_check.ts";
import { FrozenCopies, isFrozenCopy } from "./change/frozen_copies.ts";
import { HOLDS } from "./listeners.ts";
import { holdsNothing } from "./change/operator_kinds.ts";
import { forbidInReader } from "../scheduler/reads.ts";
import { select } from "./selection.ts";
import { Signal, type Subscribing } from "./signal.ts";
import { checkNothingIsLost, isWrongResult, refuseResult } from "./change/update_slips.ts";
import { copy } from "./change/values.ts";
import type { Member, World } from "./world.ts";

/** A state that changes over time. It is an RxJS `BehaviorSubject` that emits only real changes. */
export interface Model<T> extends BehaviorSubject<T> {
  /** A stream of copies of something worked out from the state, each time that changes. */
  select<Part>(part: (state: T) => Part): Observable<Part>;
  /** Goes back to the initial state, or to a fresh result of the function that made it. */
  reset(): void;
  /** Ends it. It keeps its last value, and is no longer updated, compared or held by the run. */
  complete(): void;
}

/** Returns the next state, or changes `state` in place and returns nothing. */
export type Update<T> = (state: T, tick: Tick) => T | void;

/** The options of `sim.model`. */
export interface ModelOptions<T> {
  /** Replaces the field-by-field change check: the state has changed when this value has. */
  version?: (state: T) => unknown;
}

/** The subject behind `sim.model`. */
export class ModelSubject<T> extends Signal<T> implements Model<T>, Member {
  readonly origin: Origin = new Origin();
  readonly version?: () => unknown;
  readonly #world: World;
  readonly #fresh: () => T;
  readonly #check: ChangeCheck<T>;
  readonly #updating: Subscription | undefined;
  #copies: FrozenCopies | undefined;
  #checkedAt = -1;
  /** Whether its update is known not to lose its work. */
  #updateChecked = false;

  constructor(
    world: World,
    initial: T | (() => T),
    update?: Update<T>,
    options: ModelOptions<T> = {},
  ) {
    const make = typeof initial === "function" ? initial as () => T : undefined;
    if (make?.length) {
      throw mistake(
        "sim.model",
        "the initial state comes first, then the update: model(0, update).",
      );
    }
    if (update !== undefined) checkFunction("sim.model", "update", update);
    checkOptions("sim.model", options, ["version"]);
    super(world.clock, thaw(make ? make() : initial as T));
    checkSynchronous("sim.model", "the initial state", this.state);
    const { version } = options;
    if (version !== undefined) {
      checkFunction("sim.model", "version", version);
      this.version = () => version(this.state);
    }
    world.sharedState.claim(this.state);
    this.#world = world;
    this.#check = new ChangeCheck(this.state, version);
    this.#fresh = make ?? (this.#check.canCopy(this.state) ? copier(this.state) : refuseReset);
    world.add(this);
    this.#updating = update && world.onTick(
      (tick) => this.#call(update, tick),
      (next) => this.#write(next === undefined ? this.state : next, true),
    );
  }

  get kind(): Member["kind"] {
    return "model";
  }

  /** Whether its state could be changed in a way that it would not notice. */
  get blind(): boolean {
    return this.#check.blind;
  }

  override next(value: T): void {
    forbidInReader("model.next");
    this.clock.enter(() => this.#write(value, true));
  }

  override complete(): void {
    if (this.clock.closing) return super.complete();
    forbidInReader("model.complete");
    this.clock.enter(() => {
      this.#write(this.state, false);
      this.#updating?.unsubscribe();
      this.#world.members.delete(this);
      super.complete();
    });
  }

  /** An operator that may hold values gets each state as it was, not the object that changes. */
  override subscribe(...args: Subscribing<T>): Subscription {
    if (!HOLDS.follows(args[0])) return super.subscribe(...args);
    const copies = this.#copies ??= new FrozenCopies();
    return new Stream<T>((subscriber) => super.subscribe(subscriber))
      .pipe(map((state) => copies.of(state))).subscribe(...args as [() => void]);
  }

  // deno-lint-ignore no-explicit-any
  override pipe(...operators: any[]): any {
    const states = this.asObservable();
    return (operators.every(holdsNothing) ? states : HOLDS.on(states)).pipe(...operators as []);
  }

  select<Part>(part: (state: T) => Part): Observable<Part> {
    return select(this.#world, this, part);
  }

  reset(): void {
    forbidInReader("model.reset");
    this.clock.enter(() => this.#write(this.#fresh(), true));
  }

  settle(): boolean {
    return this.#checkedAt !== this.clock.activity && this.#write(this.state, false);
  }

  endTick(): void {
    const copies = this.#copies;
    if (copies?.handedOut.size) this.origin.blame(() => copies.checkUnwritten());
  }

  contents(): unknown {
    const version = this.version ? this.version() : this.state;
    return version === this.state ? version : [this.state, version];
  }

  /** The state that `value` stands for. The camera keeps to its limits here. */
  protected accept(value: T): T {
    return value;
  }

  /** Makes `value` the state, and emits it if it differs from the last one emitted. */
  #write(value: T, touched: boolean): boolean {
    if (this.ended) return false;
    const state = this.accept(value === this.state ? value : thaw(value));
    this.#checkedAt = this.clock.activity;
    const changed = this.#check.changed(state, this.clock.count, touched, this.mustBeExact);
    if (changed) this.publish(state);
    else this.replace(state);
    return changed;
  }

  #call(update: Update<T>, tick: Tick): T | undefined {
    const before = this.state, after = update(before, tick) as T | undefined;
    if (after !== undefined) {
      if (isWrongResult(before, after)) this.origin.blame(() => refuseResult(before, after));
    } else if (!this.#updateChecked) {
      this.#updateChecked = true;
      this.origin.blame(() => checkNothingIsLost(update));
    }
    return after;
  }
}

/** An earlier state that comes back, as in an undo, can be changed again. */
function thaw<T>(value: T): T {
  return isFrozenCopy(value) ? copy(value) : value;
}

/** A function that returns `state` as it is now. */
function copier<T>(state: T): () => T {
  const kept = copy(state);
  return () => copy(kept);
}

function refuseReset(): never {
  throw mistake(
    "model.reset",
    "a state with a generator, #private fields or other hidden contents cannot be copied. " +
      "Give sim.model a function that makes it: sim.model(() => new Thing()).",
  );
}
