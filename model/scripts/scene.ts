import { checkFunction, checkSynchronous } from "../../errors/checks.ts";
import { mistake } from "../../errors/mistake.ts";
import { Clock } from "../../scheduler/clock.ts";
import { noteRead, type Source } from "../../scheduler/reads.ts";
import { World } from "../world.ts";
import { BaseTask, type Task } from "./task.ts";

/** A run within the run. A script that waits for it gets what its `sim.stop` was given. */
export interface Scene<State = unknown, Result = unknown> extends Task<Result> {
  /** What its `setup` returned. */
  readonly state: State;
  /** Whether it has been paused, and not resumed. */
  readonly paused: boolean;
  /** Has its time, models, timers, scripts and sounds stand still. It is still drawn. */
  pause(): void;
  /** Has it go on from where it was paused. */
  resume(): void;
}

const CALL = "sim.scene";

/** The scenes that are directly inside each clock. */
const inner = new WeakMap<Clock, Set<LiveScene>>();

/** The object behind `sim.scene`. */
export class LiveScene extends BaseTask implements Scene, Source {
  revision = 0;
  state: unknown;
  readonly world: World;
  /** Is called after it has come to stand still, gone on, or ended. */
  onChange: (() => void) | undefined;
  #paused = false;
  #lastTick = 0;

  constructor(outer: World) {
    super(outer.clock);
    const { clock: parent } = outer, clock = new Clock(parent.scheduler, parent);
    this.world = new World(clock, outer);
    if (!inner.has(parent)) inner.set(parent, new Set());
    inner.get(parent)!.add(this);
    const ticking = parent.ticks$.subscribe(() => this.#tick());
    clock.own(ticking);
    this.#update();
  }

  /** Calls its `setup`, with its own `sim`. */
  begin<Sim>(setup: (sim: Sim) => unknown, sim: Sim): void {
    checkFunction(CALL, "setup", setup);
    const state = this.state = this.world.clock.inZone(() => setup(sim));
    checkSynchronous(CALL, "setup", state);
    if (String(Object(state)[Symbol.toStringTag]).endsWith("Generator")) {
      throw mistake(CALL, "setup must be a plain function. Inside it, call sim.script.");
    }
    if (!this.done) this.clock.own(this);
  }

  get paused(): boolean {
    noteRead(this);
    return this.#paused;
  }

  pause(): void {
    this.#setPaused("scene.pause", true);
  }

  resume(): void {
    this.#setPaused("scene.resume", false);
  }

  /** What its own `sim.stop` does. */
  end(result: unknown): void {
    if (this.done) return;
    // A script that waits for one of its streams goes on as it ends, and may ask for this at once.
    this.result = result;
    this.stop();
  }

  protected cancel(): void {
    this.clock.disown(this);
    inner.get(this.clock)!.delete(this);
    this.world.clock.close();
    this.onChange?.();
  }

  #setPaused(call: string, paused: boolean): void {
    this.clock.checkChange(call);
    if (this.done) return;
    this.#paused = paused;
    this.revision++;
    this.#update();
    this.onChange?.();
  }

  /** Its time stands still while it or any scene around it is paused. */
  #update(): void {
    const { clock } = this.world;
    clock.timers.halt(this.#paused || this.clock.halted);
    for (const scene of inner.get(clock) ?? []) scene.#update();
  }

  /** It gets each tick of the run for which some of its own time has passed. */
  #tick(): void {
    const { world } = this, { clock } = world;
    if (clock.halted || clock.timers.now <= this.#lastTick) return;
    this.#lastTick = clock.timers.now;
    clock.inZone(() => world.emit(clock.beginTick()));
  }
}
