import type { Engine } from "../../instance.ts";
import type { Scalar } from "../../input/params.ts";
import type { SavedTexts } from "../../model/saved.ts";
import type { Simulation } from "../../simulation.ts";
import type { Tape } from "../recording/format.ts";
import type { Replayer } from "../recording/replayer.ts";
import type { Toolkit } from "../web/page_data.ts";
import { freshTake, type Start, type Take, type Timed } from "./take.ts";

/** What every run on a page is made from. */
export interface Program {
  toolkit: Toolkit;
  simulation: Simulation;
  /** What the command line set. */
  usual: Start;
  store: SavedTexts;
}

/** An instance that goes through a take from tick 0, and is recorded as it goes. */
export class Run {
  readonly engine: Engine;
  /** The recording so far. */
  readonly recorded: () => Tape;
  /** The first of the take's inputs that is still to be fed. */
  #next = 0;

  /** The take may be replaced by one that is the same up to the present tick. */
  constructor(private readonly program: Program, public take: Take, drawn = true) {
    const { toolkit, simulation, store } = program, { seed, params, saved } = take.start;
    const first = new Map(Object.entries(saved ?? {}));
    const get = (name: string) => first.get(name) ?? (take.own ? store.get(name) : undefined);
    const options = { seed, params, saved: { get } };
    this.engine = toolkit.startRun(simulation, take.tape ?? options, drawn);
    this.recorded = toolkit.recordInMemory(this.engine);
    take.start = this.#start();
  }

  /**
   * Starts a take that may be older than the program, or from a link that somebody has typed in.
   * What does not fit is left out, and `tell` hears of each such thing.
   */
  static fitting(program: Program, wanted: Take, tell: (message: string) => void): Run {
    const params = { ...wanted.start.params };
    const take = { ...wanted, start: { ...wanted.start, params } };
    for (;;) {
      try {
        const run = new Run(program, take);
        take.inputs = take.inputs.flatMap((each) => run.#fit(each, tell));
        return run;
      } catch (error) {
        if (error instanceof program.toolkit.ParamError && Object.hasOwn(params, error.param)) {
          delete params[error.param];
          tell(`${error.message} It was left out.`);
          continue;
        }
        if (take.tape) throw error;
        // With no run there would be no controls to mend the settings with.
        const run = new Run(program, freshTake(program.usual));
        const settings = Object.entries(params).map((pair) => pair.join(" = ")).join(", ");
        tell(`It cannot start with ${settings || "that seed"}. ${(error as Error).message}`);
        return run;
      }
    }
  }

  /** Feeds it the input of its next tick. While the take's recording lasts, the replayer does. */
  feed(): void {
    const { engine, take: { inputs, tape }, program: { toolkit } } = this;
    const tick = engine.clock.count + 1, recorded = tape && tick <= toolkit.lengthOf(tape);
    if (tape && !recorded) (engine as Replayer).branch?.();
    for (; inputs[this.#next]?.tick <= tick; this.#next++) {
      if (!recorded) toolkit.feed(engine.input, inputs[this.#next].input);
    }
  }

  /** Each parameter's value in a tick that is still to come. */
  valuesAt(tick: number): Map<string, Scalar> {
    const values = new Map([...this.engine.params.all].map(([name, { value }]) => [name, value]));
    for (let { inputs } = this.take, n = this.#next; inputs[n]?.tick <= tick; n++) {
      const { input } = inputs[n];
      if (input[0] === "set") values.set(input[1], input[2]);
    }
    return values;
  }

  /** Those of the values that the program would not have by itself. */
  chosen(values: Iterable<[string, Scalar]>): Start["params"] {
    const { params } = this.engine, usual = this.program.usual.params;
    return Object.fromEntries(
      [...values].filter(([name, value]) =>
        value !== params.find(name).fallback || Object.hasOwn(usual, name)
      ),
    );
  }

  #start(): Start {
    const { seed, params, saved } = this.engine;
    return {
      seed,
      params: this.chosen(Object.entries(params.firstValues())),
      saved: Object.fromEntries(saved.first),
    };
  }

  #fit(timed: Timed, tell: (message: string) => void): Timed[] {
    const { tick, input } = timed;
    if (input[0] !== "set") return [timed];
    try {
      return [{
        tick,
        input: ["set", input[1], this.engine.params.find(input[1]).parse(input[2])],
      }];
    } catch (error) {
      tell(`${(error as Error).message} That change was left out.`);
      return [];
    }
  }
}
