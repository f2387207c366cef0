import type { HostOptions, Run } from "../../../run.ts";
import type { Scalar } from "../../../input/params.ts";
import type { SavedTexts } from "../../../model/saved.ts";
import type { Simulation } from "../../../simulation.ts";
import type { Tape } from "../../recording/format.ts";
import type { Replayer } from "../../recording/replayer.ts";
import type { Toolkit } from "../../web/page_data.ts";
import { freshTake, type Start, type Take, type Timed } from "./branch.ts";

/** What every run on a page is made from. */
export interface Program {
  toolkit: Toolkit;
  simulation: Simulation;
  /** What the command line set. */
  usual: Start;
  store: SavedTexts;
  /** Only a page whose author is looking shows hints. */
  onHint?: HostOptions["onHint"];
}

/** An instance that goes through a take from tick 0, and is recorded as it goes. */
export class Playback {
  readonly run: Run;
  /** The recording so far. */
  readonly recorded: () => Tape;
  /** The first of the take's inputs that is still to be fed. */
  #next = 0;
  readonly #replayer: Replayer | undefined;

  /** The take may be replaced by one that is the same up to the present tick. */
  constructor(private readonly program: Program, public take: Take, drawn = true) {
    const { toolkit, simulation, store } = program, { seed, params, saved } = take.start;
    const first = new Map(Object.entries(saved ?? {}));
    const get = (name: string) => first.get(name) ?? (take.own ? store.get(name) : undefined);
    const options = { drawn, onHint: program.onHint };
    this.#replayer = take.tape && new toolkit.Replayer(simulation, take.tape, options);
    this.run = this.#replayer?.run ??
      toolkit.startRun(simulation, { ...options, seed, params, saved: { get } });
    this.recorded = toolkit.recordInMemory(this.run);
    take.start = this.#start();
  }

  /**
   * Starts a take that may be older than the program, or from a link that somebody has typed in.
   * What does not fit is left out, and `tell` hears of each such thing.
   */
  static fitting(program: Program, wanted: Take, tell: (message: string) => void): Playback {
    const params = { ...wanted.start.params };
    const take = { ...wanted, start: { ...wanted.start, params } };
    for (;;) {
      try {
        const playback = new Playback(program, take);
        take.inputs = take.inputs.flatMap((each) => playback.#fit(each, tell));
        return playback;
      } catch (error) {
        if (error instanceof program.toolkit.ParamError && Object.hasOwn(params, error.param)) {
          delete params[error.param];
          tell(`${error.message} It was left out.`);
          continue;
        }
        if (take.tape) throw error;
        // With no run there would be no controls to mend the settings with.
        const playback = new Playback(program, freshTake(program.usual));
        const settings = Object.entries(params).map((pair) => pair.join(" = ")).join(", ");
        tell(`It cannot start with ${settings || "that seed"}. ${(error as Error).message}`);
        return playback;
      }
    }
  }

  /** Feeds it the input of its next tick. While the take's recording lasts, the replayer does. */
  feed(): void {
    const { run, take: { inputs, tape }, program: { toolkit } } = this;
    const tick = run.tick + 1, recorded = tape && tick <= toolkit.lengthOf(tape);
    if (tape && !recorded) this.#replayer?.detach();
    for (; inputs[this.#next]?.tick <= tick; this.#next++) {
      if (!recorded) toolkit.feed(run.input, inputs[this.#next].input);
    }
  }

  /** Each parameter's value in a tick that is still to come. */
  valuesAt(tick: number): Map<string, Scalar> {
    const values = new Map([...this.run.params.all].map(([name, { value }]) => [name, value]));
    for (let { inputs } = this.take, n = this.#next; inputs[n]?.tick <= tick; n++) {
      const { input } = inputs[n];
      if (input[0] === "set") values.set(input[1], input[2]);
    }
    return values;
  }

  /** Those of the values that the program would not have by itself. */
  chosen(values: Iterable<[string, Scalar]>): Start["params"] {
    const { params } = this.run, usual = this.program.usual.params;
    return Object.fromEntries(
      [...values].filter(([name, value]) =>
        value !== params.find(name).fallback || Object.hasOwn(usual, name)
      ),
    );
  }

  #start(): Start {
    const { seed, params, saved } = this.run;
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
        input: ["set", input[1], this.run.params.find(input[1]).parse(input[2])],
      }];
    } catch (error) {
      tell(`${(error as Error).message} That change was left out.`);
      return [];
    }
  }
}
