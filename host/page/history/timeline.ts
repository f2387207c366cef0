import type { Run } from "../../../run.ts";
import type { InputEvent } from "../../../input/queue.ts";
import type { Scalar } from "../../../input/params.ts";
import { Player, stepTowards } from "../../live/player.ts";
import { Playback, type Program } from "./playback.ts";
import {
  type Branch,
  isParamChange,
  leavesKeysDown,
  type Moment,
  newBranch,
  type Start,
} from "./branch.ts";

/** The time that seeking may take in one frame. */
export const REBUILD_BUDGET_MS = 40;

/** How many branches and restarts can be undone. */
const MAX_UNDOS = 100;

/** A timeline's position and undo stacks, as plain data that an edited program can be given. */
export interface History {
  present: Moment;
  undos: Moment[];
  redos: Moment[];
  speed: number;
}

export const historyOf = (present: Moment): History => ({
  present,
  undos: [],
  redos: [],
  speed: 1,
});

/**
 * Plays a branch, and seeks to any of its ticks by running it again. Up to the branch's length the
 * run gets the branch's input. New input before that starts a new branch, which can be undone.
 */
export class Timeline {
  readonly player: Player;
  readonly undos: Moment[];
  readonly redos: Moment[];
  /** The tick that it is seeking to. */
  target: number | undefined;
  /** Goes up whenever the present branch is left. */
  version = 0;
  /** Called just before the present branch is left. */
  beforeLeaving: (() => void) | undefined;
  /** Called with each new run, at its tick 0. */
  onRun: ((run: Run) => void) | undefined;
  /** Called before each tick that the branch has not had yet. It gives input to begin that with. */
  beforeNewTick: (() => InputEvent[]) | undefined;
  #playback: Playback;
  /** A target that was missed since the run ended first. An edited program seeks to it again. */
  #missedTarget: number | undefined;
  /** Whether all input so far was recorded, so that no key that is down is really held. */
  #inputIsRecorded = true;

  /** A new run ends at tick `limit`. `notify` gets a notice for each setting that is left out. */
  constructor(
    readonly program: Program,
    { present, undos, redos, speed }: History,
    private readonly limit: number,
    private readonly notify: (message: string) => void,
  ) {
    this.undos = undos;
    this.redos = redos;
    this.#playback = Playback.lenient(program, present.branch, notify);
    this.player = new Player(this.run);
    this.player.speed = speed;
    this.#arrive(present);
  }

  get run(): Run {
    return this.#playback.run;
  }

  /** The present branch. It grows as the run goes on. */
  get branch(): Branch {
    const { branch, run } = this.#playback;
    if (run.tick >= branch.length) {
      branch.length = run.tick;
      branch.readsPointer ||= run.mouse.placeWasRead;
    }
    return branch;
  }

  /** The tick that it is at, or is seeking to. */
  get position(): number {
    return this.target ?? this.run.tick;
  }

  /** Whether the branch goes on past the present position. */
  get hasFuture(): boolean {
    return this.position < this.branch.length;
  }

  /** Each parameter's value in the next tick. */
  get values(): Map<string, Scalar> {
    return this.#playback.valuesAt(this.position + 1);
  }

  /** The recording up to the tick that the run is at. */
  recorded(): ReturnType<Playback["recorded"]> {
    return this.#playback.recorded();
  }

  /** What an edited program needs in order to come back to this moment. */
  history(): History {
    const { simulation, defaults } = this.program;
    const portable = (
      { branch: { start, recording: _, readsPointer: __, ...rest }, tick, paused }: Moment,
    ): Moment => {
      const isDefault = defaults.seed === undefined && start.seed === simulation.options.seed;
      const seed = isDefault ? undefined : start.seed;
      return { branch: { ...rest, start: { ...start, seed } }, tick, paused };
    };
    const tick = this.#missedTarget ?? this.position, { paused, speed } = this.player;
    return {
      present: portable({ branch: this.branch, tick, paused }),
      undos: this.undos.map(portable),
      redos: this.redos.map(portable),
      speed,
    };
  }

  /** Begins anew, with the present seed and parameters but for `changes`. It may throw. */
  restart({ seed = this.run.seed, params }: Partial<Start> = {}): void {
    const values = [...this.values, ...Object.entries(params ?? {})];
    const branch = newBranch({ seed, params: this.#playback.nonDefault(new Map(values)) });
    this.#leaveFor(new Playback(this.program, branch), { tick: 0, paused: this.player.paused });
  }

  /** Opens another branch, as from a link or a file. */
  open(moment: Moment): void {
    this.#leaveFor(Playback.lenient(this.program, moment.branch, this.notify), moment);
  }

  /** Returns to the branch that was left last. */
  undo(): void {
    this.#swap(this.undos, this.redos);
  }

  redo(): void {
    this.#swap(this.redos, this.undos);
  }

  /** Pauses, and begins seeking to a tick. */
  seek(wanted: number): void {
    const moment = { tick: Math.min(wanted, this.branch.length), paused: true };
    if (moment.tick >= this.run.tick) return this.#seekTo(moment);
    this.#replace(new Playback(this.program, this.#withRecording()), moment);
  }

  /** Stops seeking, and stays at the tick that it has reached. */
  skip(): void {
    this.target = undefined;
  }

  /** Plays or pauses. A run that has ended plays from its beginning. */
  play(playing: boolean): void {
    if (playing && this.player.ended) this.restart();
    this.player.paused = !playing;
  }

  step(): void {
    if (this.target === undefined) this.player.step();
  }

  /** Adds input for the next tick. If the branch has a future, this starts a new branch. */
  addInput(input: InputEvent): void {
    const tick = this.position + 1, { inputs } = this.branch;
    const last = inputs.at(-1), isSet = input[0] === "set";
    // A link's changes may still be to come. They stay, until a control overrules them.
    if (this.hasFuture || isSet && last && last.tick > tick) this.#branchOff();
    this.#releaseHeld();
    this.#insert(tick, input);
  }

  /** Does one frame's worth of seeking or playing. */
  advance(now: number): void {
    const { run, player, target } = this;
    if (target === undefined) return this.#playFrame(now);
    try {
      stepTowards(run, target, REBUILD_BUDGET_MS);
    } finally {
      if (run.stopped) this.#missedTarget = target;
      if (run.stopped || run.tick >= target) this.target = undefined;
      player.idle();
    }
  }

  #playFrame(now: number): void {
    const { player, run, branch: { pauseAt = 0 } } = this;
    const until = run.tick < pauseAt ? pauseAt : Infinity;
    player.advance(now, until);
    if (run.tick === until) player.paused = true;
  }

  #beginNewTick(): void {
    this.#releaseHeld();
    const { branch: { inputs }, run } = this;
    for (const input of this.beforeNewTick?.() ?? []) {
      const at = inputs.findLastIndex(({ tick }) => tick <= run.tick) + 1;
      inputs.splice(at, 0, { tick: run.tick + 1, input });
    }
  }

  /** Releases the keys and buttons that a recording left down, as live input takes over. */
  #releaseHeld(): void {
    if (!this.#inputIsRecorded) return;
    this.#inputIsRecorded = false;
    if (leavesKeysDown(this.branch.inputs)) this.#insert(this.position + 1, ["blur"]);
  }

  #insert(tick: number, input: InputEvent): void {
    const { inputs } = this.branch;
    const at = inputs.findLastIndex((each) => each.tick <= tick) + 1, before = inputs[at - 1];
    // Keep only the last value that a dragged slider gives within one tick.
    const overrules = before?.tick === tick && isParamChange(before) && input[0] === "set" &&
      before.input[1] === input[1];
    if (overrules) inputs[at - 1] = { tick, input };
    else inputs.splice(at, 0, { tick, input });
  }

  #branchOff(): void {
    this.#remember(this.undos);
    this.redos.length = 0;
    this.#playback.cutAt(this.position);
    this.#inputIsRecorded = true;
    this.#missedTarget = undefined;
    this.player.last = Math.max(this.limit, this.position);
  }

  /** The present branch, with the longest recording that there is of it. */
  #withRecording(): Branch {
    const { branch, run } = this, { lengthOf } = this.program.toolkit;
    if (!branch.recording || lengthOf(branch.recording) < run.tick) {
      return { ...branch, recording: this.recorded() };
    }
    return branch;
  }

  /** Pushes the present branch, which is about to be left, on the undo or redo stack. */
  #remember(stack: Moment[]): void {
    this.beforeLeaving?.();
    this.version++;
    stack.push({ branch: this.#withRecording(), tick: this.position, paused: true });
    if (stack.length > MAX_UNDOS) stack.shift();
  }

  #swap(from: Moment[], to: Moment[]): void {
    const moment = from.at(-1);
    if (!moment) return;
    const playback = Playback.lenient(this.program, moment.branch, this.notify);
    from.pop();
    this.#remember(to);
    this.#replace(playback, moment);
  }

  /** The playback has started already, so a failure to start leaves the present run alone. */
  #leaveFor(playback: Playback, where: Omit<Moment, "branch">): void {
    this.#remember(this.undos);
    this.redos.length = 0;
    this.#replace(playback, where);
  }

  #replace(playback: Playback, where: Omit<Moment, "branch">): void {
    const old = this.run;
    this.#playback = playback;
    this.player.play(playback.run);
    this.#arrive(where);
    old.dispose();
  }

  #arrive(where: Omit<Moment, "branch">): void {
    this.#playback.beforeFeed = () => this.run.tick >= this.branch.length && this.#beginNewTick();
    this.#inputIsRecorded = true;
    this.player.last = Math.max(this.limit, this.branch.length);
    this.#seekTo(where);
    this.onRun?.(this.run);
  }

  #seekTo({ tick, paused }: Omit<Moment, "branch">): void {
    const target = Math.min(tick, this.branch.length);
    this.player.paused = paused;
    this.target = target > this.run.tick ? target : undefined;
    this.#missedTarget = undefined;
  }
}
