import type { Run } from "../../../run.ts";
import type { InputEvent } from "../../../input/queue.ts";
import type { Scalar } from "../../../input/params.ts";
import { Player, stepTowards } from "../../live/player.ts";
import { Playback, type Program } from "./playback.ts";
import {
  cutAt,
  freshTake,
  isChange,
  leavesHeld,
  type Moment,
  type Start,
  type Take,
} from "./branch.ts";

/** Milliseconds of one frame that rebuilding a run may take. */
export const SLICE = 40;

/** How many branches and restarts can be undone. */
const MOST_UNDOS = 100;

/** Where a timeline is, and what it can go back to. It is plain data, and outlives its program. */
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
 * Plays a take, and winds to any of its ticks by running it again. Up to the take's length the run
 * follows what was recorded. New input before that branches off, and the old take can be had back.
 */
export class Timeline {
  readonly player: Player;
  readonly undos: Moment[];
  readonly redos: Moment[];
  /** The tick that it is being wound to. */
  target: number | undefined;
  /** Grows whenever the run is no longer a continuation of what it was. */
  version = 0;
  /** Called while the present take is still there, just before another comes in its place. */
  beforeLeaving: (() => void) | undefined;
  /** Hears of each new instance, at its tick 0. */
  onRun: ((run: Run) => void) | undefined;
  #playback: Playback;
  /** A target that the run ended before. The next edit may let it get there. */
  #unreached: number | undefined;
  /** Whether the input so far is a recording's, so that its keys are not really down. */
  #inherited = true;

  /** A fresh run ends at tick `limit`. `tell` hears of what in a take does not fit the program. */
  constructor(
    readonly program: Program,
    { present, undos, redos, speed }: History,
    private readonly limit: number,
    private readonly tell: (message: string) => void,
  ) {
    this.undos = undos;
    this.redos = redos;
    this.#playback = Playback.fitting(program, present.take, tell);
    this.player = new Player(this.run);
    this.player.speed = speed;
    this.player.beforeTick = () => this.#beforeTick();
    this.#arrive(present);
  }

  get run(): Run {
    return this.#playback.run;
  }

  /** The present take. It grows as the run goes on. */
  get take(): Take {
    const { take, run } = this.#playback;
    take.length = Math.max(take.length, run.tick);
    return take;
  }

  /** The tick that it is at, or is being wound to. */
  get position(): number {
    return this.target ?? this.run.tick;
  }

  /** Whether a recorded future lies ahead. */
  get following(): boolean {
    return this.position < this.take.length;
  }

  /** Each parameter's value in the next tick. */
  get values(): Map<string, Scalar> {
    return this.#playback.valuesAt(this.position + 1);
  }

  /** The recording up to the tick that the instance is at. */
  recorded(): ReturnType<Playback["recorded"]> {
    return this.#playback.recorded();
  }

  /** What an edited program needs in order to come back to this moment. */
  history(): History {
    const { simulation, usual } = this.program;
    const portable = ({ take: { start, tape: _, ...rest }, tick, paused }: Moment): Moment => {
      const isUsual = usual.seed === undefined && start.seed === simulation.options.seed;
      const seed = isUsual ? undefined : start.seed;
      return { take: { ...rest, start: { ...start, seed } }, tick, paused };
    };
    const tick = this.#unreached ?? this.position, { paused, speed } = this.player;
    return {
      present: portable({ take: this.take, tick, paused }),
      undos: this.undos.map(portable),
      redos: this.redos.map(portable),
      speed,
    };
  }

  /** Begins anew, with the present seed and parameters but for `changes`. It may throw. */
  restart({ seed = this.run.seed, params }: Partial<Start> = {}): void {
    const values = [...this.values, ...Object.entries(params ?? {})];
    const take = freshTake({ seed, params: this.#playback.chosen(new Map(values)) });
    this.#leaveFor(new Playback(this.program, take), { tick: 0, paused: this.player.paused });
  }

  /** Goes to another take, as from a link or a file. */
  open(moment: Moment): void {
    this.#leaveFor(Playback.fitting(this.program, moment.take, this.tell), moment);
  }

  /** Goes back to the take before the last branch or restart. */
  undo(): void {
    this.#swap(this.undos, this.redos);
  }

  redo(): void {
    this.#swap(this.redos, this.undos);
  }

  /** Pauses, and begins winding to a tick. */
  seek(wanted: number): void {
    const moment = { tick: Math.min(wanted, this.take.length), paused: true };
    if (moment.tick >= this.run.tick) return this.#headFor(moment);
    this.#replace(new Playback(this.program, this.#withTape()), moment);
  }

  /** Stops winding, and stays at the tick that it has got to. */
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

  /** Adds input for the next tick. It takes the place of any recorded future. */
  give(input: InputEvent): void {
    const tick = this.position + 1, { inputs } = this.take;
    const last = inputs.at(-1), isSet = input[0] === "set";
    // A link's changes may still be to come. They stay, until a control overrules them.
    if (this.following || isSet && last && last.tick > tick) this.#branch();
    this.#releaseHeld();
    this.#insert(tick, input);
  }

  /** Does one frame's worth of winding or playing. */
  advance(now: number): void {
    const { run, player, target } = this;
    if (target === undefined) return this.#playFrame(now);
    try {
      stepTowards(run, target, SLICE, player.beforeTick);
    } finally {
      if (run.stopped) this.#unreached = target;
      if (run.stopped || run.tick >= target) this.target = undefined;
      player.rest();
    }
  }

  #playFrame(now: number): void {
    const { player, run, take: { pauseAt = 0 } } = this;
    const until = run.tick < pauseAt ? pauseAt : Infinity;
    player.advance(now, until);
    if (run.tick === until) player.paused = true;
  }

  #beforeTick(): void {
    if (this.run.tick >= this.take.length) this.#releaseHeld();
    this.#playback.feed();
  }

  /** Releases the keys and buttons that a recording left down, as live input takes over. */
  #releaseHeld(): void {
    if (!this.#inherited) return;
    this.#inherited = false;
    if (leavesHeld(this.take.inputs)) this.#insert(this.position + 1, ["blur"]);
  }

  #insert(tick: number, input: InputEvent): void {
    const { inputs } = this.take;
    const at = inputs.findLastIndex((each) => each.tick <= tick) + 1, before = inputs[at - 1];
    // A slider that is dragged would otherwise leave every value that it passed within a tick.
    const overrules = before?.tick === tick && isChange(before) && input[0] === "set" &&
      before.input[1] === input[1];
    if (overrules) inputs[at - 1] = { tick, input };
    else inputs.splice(at, 0, { tick, input });
  }

  #branch(): void {
    this.#remember(this.undos);
    this.redos.length = 0;
    this.#playback.take = cutAt(this.take, this.position);
    this.#inherited = true;
    this.#unreached = undefined;
    this.player.last = Math.max(this.limit, this.position);
  }

  /** The present take, with the longest recording that there is of it. */
  #withTape(): Take {
    const { take, run } = this, { lengthOf } = this.program.toolkit;
    if (!take.tape || lengthOf(take.tape) < run.tick) {
      return { ...take, tape: this.recorded() };
    }
    return take;
  }

  /** Puts the present take on a stack, since it is about to be left. */
  #remember(stack: Moment[]): void {
    this.beforeLeaving?.();
    this.version++;
    stack.push({ take: this.#withTape(), tick: this.position, paused: true });
    if (stack.length > MOST_UNDOS) stack.shift();
  }

  #swap(from: Moment[], to: Moment[]): void {
    const moment = from.at(-1);
    if (!moment) return;
    const playback = Playback.fitting(this.program, moment.take, this.tell);
    from.pop();
    this.#remember(to);
    this.#replace(playback, moment);
  }

  /** The new run has started by now, so one that cannot leaves the present one as it was. */
  #leaveFor(playback: Playback, where: Omit<Moment, "take">): void {
    this.#remember(this.undos);
    this.redos.length = 0;
    this.#replace(playback, where);
  }

  #replace(playback: Playback, where: Omit<Moment, "take">): void {
    const old = this.run;
    this.#playback = playback;
    this.player.play(playback.run);
    this.#arrive(where);
    old.dispose();
  }

  #arrive(where: Omit<Moment, "take">): void {
    this.#inherited = true;
    this.player.last = Math.max(this.limit, this.take.length);
    this.#headFor(where);
    this.onRun?.(this.run);
  }

  #headFor({ tick, paused }: Omit<Moment, "take">): void {
    const target = Math.min(tick, this.take.length);
    this.player.paused = paused;
    this.target = target > this.run.tick ? target : undefined;
    this.#unreached = undefined;
  }
}
