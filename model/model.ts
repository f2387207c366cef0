import type { BehaviorSubject, Observable, Subscription } from "../deps/rxjs_types.ts";
import { checkFunction, checkOptions, checkSynchronous } from "../errors/checks.ts";
import { mistake, Origin } from "../errors/mistake.ts";
import type { Tick } from "../scheduler/clock.ts";
import { ChangeCheck } from "./change/change_check.ts";
import { Moment } from "./change/moment.ts";
import { checkNothingIsLost, isWrongResult, refuseResult } from "./change/update_slips.ts";
import { select } from "./selection.ts";
import { Signal } from "./signal.ts";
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
  readonly #first: Moment<T>;
  readonly #fresh: () => T;
  readonly #check: ChangeCheck<T>;
  readonly #updating: Subscription | undefined;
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
    super(world.clock, make ? make() : initial as T);
    checkSynchronous("sim.model", "the initial state", this.state);
    const { version } = options;
    if (version !== undefined) {
      checkFunction("sim.model", "version", version);
      this.version = () => version(this.state);
    }
    const first = this.#first = new Moment(this.state);
    world.sharedState.claim(first);
    this.#world = world;
    this.#check = new ChangeCheck(this.state, version);
    this.#fresh = make ?? (this.#check.canCopy(this.state) ? () => resetTo(first) : refuseReset);
    world.add(this);
    this.#updating = update && world.onTick(
      (tick) => this.#call(update, tick),
      (next) => this.#write(next === undefined ? this.state : next, true),
    );
  }

  get kind(): Member["kind"] {
    return "model";
  }

  override next(value: T): void {
    this.clock.checkChange("model.next");
    this.clock.enter(() => this.#write(value, true));
  }

  override complete(): void {
    this.#world.sharedState.release(this.#first);
    if (this.clock.closing) return super.complete();
    this.clock.checkChange("model.complete");
    this.clock.enter(() => {
      this.#write(this.state, false);
      this.#updating?.unsubscribe();
      this.#world.remove(this);
      super.complete();
    });
  }

  select<Part>(part: (state: T) => Part): Observable<Part> {
    return select(this.#world, this, part);
  }

  reset(): void {
    this.clock.checkChange("model.reset");
    this.clock.enter(() => this.#write(this.#fresh(), true));
  }

  settle(): boolean {
    return this.#checkedAt !== this.clock.scheduler.activity && this.#write(this.state, false);
  }

  contents(): unknown {
    const version = this.version ? this.version() : this.state;
    return version === this.state ? version : [this.state, version];
  }

  exposed(): unknown {
    if (Object(this.state) !== this.state) return undefined;
    return this.version ? [this.version()] : this.state;
  }

  /** The state that `value` stands for. The camera keeps to its limits here. */
  protected accept(value: T): T {
    return value;
  }

  /** Makes `value` the state, and emits it if it differs from the last one emitted. */
  #write(value: T, written: boolean): boolean {
    if (this.ended) return false;
    const state = this.accept(value);
    this.#checkedAt = this.clock.scheduler.activity;
    const changed = this.#check.changed(state, this.clock.count, written, this.mustBeExact);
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

/** A function in the state may be bound to the state's own objects, so then those are used again. */
function resetTo<T>(initial: Moment<T>): T {
  return initial.hasFunctions ? initial.restore() : initial.copy();
}

function refuseReset(): never {
  throw mistake(
    "model.reset",
    "a state with a generator, #private fields or other hidden contents cannot be copied. " +
      "Give sim.model a function that makes it: sim.model(() => new Thing()).",
  );
}
