import type { HostOptions, Run } from "../../../run.ts";
import type { Scalar } from "../../../input/params.ts";
import type { SavedTexts } from "../../../model/saved.ts";
import type { Simulation } from "../../../simulation.ts";
import type { RecordingData } from "../../recording/format.ts";
import type { Replayer } from "../../recording/replayer.ts";
import type { Toolkit } from "../../web/page_data.ts";
import { type Branch, cutAt, newBranch, type Start, type TimedInput } from "./branch.ts";

/** What every run on a page is made from. */
export interface Program {
  toolkit: Toolkit;
  simulation: Simulation;
  /** The seed and parameters that the command line set. */
  defaults: Start;
  store: SavedTexts;
  /** Only a page whose author is looking shows hints. */
  onHint?: HostOptions["onHint"];
}

/** A run that is fed the input of a branch from tick 0, and is recorded as it goes. */
export class Playback {
  readonly run: Run;
  /** The recording so far. */
  readonly recorded: () => RecordingData;
  /** Called before each tick, while input can still be added for it. */
  beforeFeed: (() => void) | undefined;
  /** The index of the next input of the branch. */
  #next = 0;
  readonly #replayer: Replayer | undefined;

  constructor(private readonly program: Program, public branch: Branch, drawn = true) {
    const { toolkit, simulation, store } = program, { seed, params, saved } = branch.start;
    const stored = saved ? Object.entries(saved) : branch.own ? store : [];
    const options = { drawn, onHint: program.onHint };
    this.#replayer = branch.recording &&
      new toolkit.Replayer(simulation, branch.recording, options);
    this.run = this.#replayer?.run ??
      toolkit.startRun(simulation, { ...options, seed, params, saved: stored });
    this.recorded = toolkit.recordInMemory(this.run);
    this.run.beforeTick.add(() => this.#feed());
    branch.start = this.#start();
  }

  /**
   * Starts a branch that may be older than the program, or from a link that was typed by hand.
   * Parameters that the program refuses are left out, each with a notice.
   */
  static lenient(program: Program, wanted: Branch, notify: (message: string) => void): Playback {
    const params = { ...wanted.start.params };
    const branch = { ...wanted, start: { ...wanted.start, params } };
    for (;;) {
      try {
        const playback = new Playback(program, branch);
        branch.inputs = branch.inputs.flatMap((each) => playback.#checkChange(each, notify));
        return playback;
      } catch (error) {
        if (error instanceof program.toolkit.ParamError && Object.hasOwn(params, error.param)) {
          delete params[error.param];
          notify(`${error.message} It was left out.`);
          continue;
        }
        if (branch.recording) throw error;
        // Fall back to the defaults, since with no run there would be no controls to change them.
        const playback = new Playback(program, newBranch(program.defaults));
        const settings = Object.entries(params).map((pair) => pair.join(" = ")).join(", ");
        notify(`It cannot start with ${settings || "that seed"}. ${(error as Error).message}`);
        return playback;
      }
    }
  }

  /** Swaps the branch for one that ends at a tick which the run has not passed. */
  cutAt(tick: number): void {
    this.branch = cutAt(this.branch, tick);
    if (this.#replayer) this.#replayer.length = Math.min(this.#replayer.length, tick);
  }

  /** Each parameter's value in a tick that is still to come. */
  valuesAt(tick: number): Map<string, Scalar> {
    const values = new Map([...this.run.params.all].map(([name, { value }]) => [name, value]));
    for (let { inputs } = this.branch, n = this.#next; inputs[n]?.tick <= tick; n++) {
      const { input } = inputs[n];
      if (input[0] === "set") values.set(input[1], input[2]);
    }
    return values;
  }

  /** The values that differ from their defaults, or that the command line set. */
  nonDefault(values: Iterable<[string, Scalar]>): Start["params"] {
    const { params } = this.run, defaults = this.program.defaults.params;
    return Object.fromEntries(
      [...values].filter(([name, value]) =>
        value !== params.find(name).fallback || Object.hasOwn(defaults, name)
      ),
    );
  }

  /** Feeds the input of the next tick, unless the replayer does. */
  #feed(): void {
    this.beforeFeed?.();
    const { run, branch: { inputs }, program: { toolkit } } = this, tick = run.tick + 1;
    const replayed = this.#replayer && tick <= this.#replayer.length;
    for (; inputs[this.#next]?.tick <= tick; this.#next++) {
      if (!replayed) toolkit.feed(run.input, inputs[this.#next].input);
    }
  }

  #start(): Start {
    const { seed, params, saved } = this.run;
    return {
      seed,
      params: this.nonDefault(Object.entries(params.firstValues())),
      saved: Object.fromEntries(saved.first),
    };
  }

  #checkChange(timed: TimedInput, notify: (message: string) => void): TimedInput[] {
    const { tick, input } = timed;
    if (input[0] !== "set") return [timed];
    try {
      return [{
        tick,
        input: ["set", input[1], this.run.params.find(input[1]).parse(input[2])],
      }];
    } catch (error) {
      notify(`${(error as Error).message} That change was left out.`);
      return [];
    }
  }
}
