import { isObservable } from "../../deps/rxjs.ts";
import type { Observable } from "../../deps/rxjs_types.ts";
import { LIMITS } from "../../errors/limits.ts";
import { count, mistake, Origin, show } from "../../errors/mistake.ts";
import type { Clock } from "../../scheduler/clock.ts";
import { checkStream } from "../../scheduler/stream_check.ts";
import type { Timer } from "../../scheduler/timers.ts";
import { currentZone } from "../../scheduler/zone.ts";
import { BaseTask, type Task } from "./task.ts";
import { All, Condition, Delay, Failure, NextValue } from "./waits.ts";

/** What a script can yield: seconds, a stream, a condition, a task, a generator, or a list of those. */
export type Wait =
  | number
  | Observable<unknown>
  | (() => unknown)
  | Task<unknown>
  | Steps<unknown>
  | readonly Wait[];

/** What a script's generator function returns. A plain `yield` has no type of its own. */
// deno-lint-ignore no-explicit-any
export interface Steps<Result = void> extends Generator<Wait, Result, any> {}

/** A server of a resource that a script holds or waits for. */
export interface Claim {
  /** Is called when the script ends: it was `stopped`, or else it ran to its end. */
  abandon(stopped: boolean): void;
}

const CALL = "sim.script";

const tagOf = (value: unknown): unknown =>
  (value as Generator | undefined)?.[Symbol.toStringTag as never];

const isAsyncTag = (tag: unknown): boolean =>
  tag === "AsyncFunction" || tag === "AsyncGeneratorFunction" || tag === "AsyncGenerator";
const isSeconds = (wait: unknown): wait is number => typeof wait === "number" && wait >= 0;

/** The script whose code is running. */
let running: Script | undefined;

export function runningScript(): Script | undefined {
  return running;
}

/** The object behind `sim.script`. */
export class Script extends BaseTask {
  /** The script that resources count it as: itself, or the one that yielded its generator. */
  readonly holder: Script;
  claims: Claim[] | undefined;
  readonly #steps: Steps<unknown>;
  readonly #origin: Origin;
  /** What it waits for. Seconds are so common that they take a timer alone, with no task. */
  #wait: BaseTask | undefined;
  #timer: Timer | undefined;
  #busy = false;
  /** The time of its latest step, and how many steps it has taken at that time. */
  #steppedAt = -1;
  #stepsTogether = 0;

  /** `body` is a generator, or a function that makes one. It runs up to its first `yield` now. */
  constructor(clock: Clock, body: unknown, parent?: Script) {
    super(clock);
    this.holder = parent?.holder ?? this;
    this.#steps = generatorOf(body);
    this.#origin = parent ? parent.#origin : originOf(body, this.#steps);
    this.#advance(undefined);
    // The scripts of the run itself are dropped with it, so only a scene lists its own.
    if (clock.parent && !this.done) clock.own(this);
  }

  override unsubscribe(): void {
    if (!this.clock.scheduler.closed) this.stop();
  }

  protected cancel(): void {
    // A script that stops itself, or its scene, runs on to its next `yield`.
    if (!this.#busy) this.clock.inZone(() => this.#unwind());
  }

  readonly #resume = (): void => {
    const { clock } = this;
    if (this.done || clock.scheduler.closed) return;
    if (clock.halted) clock.timers.once(this.#resume, 0);
    else if (currentZone() === clock) this.#advance(this.#wait?.result);
    else clock.inZone(this.#resume);
  };

  /** Gives the generator the result of its wait, and runs it until it has to wait again. */
  #advance(given: unknown): void {
    const steps = this.#steps, outer = running;
    running = this;
    this.#busy = true;
    try {
      for (;;) {
        this.#countStep();
        const step = given instanceof Failure ? steps.throw(given.error) : steps.next(given);
        if (step.done) return this.#end(step.value);
        if (isSeconds(step.value) && step.value < Infinity && !this.done) {
          this.#wait = undefined;
          this.#timer = this.clock.timers.once(this.#resume, 1000 * step.value);
          return;
        }
        const wait = this.#wait = this.#taskFor(step.value);
        if (this.done) return this.#unwind();
        if (!wait.done) return wait.whenDone(this.#resume);
        given = wait.result;
      }
    } finally {
      running = outer;
      this.#busy = false;
    }
  }

  #end(result: unknown): void {
    this.#letGo(this.done);
    if (!this.done) this.finish(result);
  }

  /** Stops what it waits for, and runs its `finally` blocks. */
  #unwind(): void {
    const outer = running;
    this.#wait?.stop();
    this.#timer?.owner.cancel(this.#timer);
    running = this;
    try {
      if (!this.#steps.return(undefined).done) {
        throw this.#origin.error(
          CALL,
          "a script that is stopped cannot yield in its finally block.",
        );
      }
    } finally {
      running = outer;
    }
    this.#letGo(true);
  }

  #letGo(stopped: boolean): void {
    const { claims, clock } = this;
    this.#wait = this.claims = undefined;
    if (claims) { for (const claim of claims) claim.abandon(stopped); }
    if (clock.parent) clock.disown(this);
  }

  #countStep(): void {
    const { scheduler } = this.clock, { now } = scheduler.queue;
    scheduler.countEvent();
    this.#stepsTogether = now === this.#steppedAt ? this.#stepsTogether + 1 : 1;
    this.#steppedAt = now;
    if (this.#stepsTogether <= LIMITS.steps) return;
    throw this.#origin.error(
      CALL,
      `this script has yielded ${count(LIMITS.steps)} times with no time passing. In a loop, ` +
        "yield some seconds, or sim.ticks$.",
    );
  }

  #taskFor(wait: unknown): BaseTask {
    const { clock } = this;
    if (isSeconds(wait)) return new Delay(clock, wait);
    if (wait instanceof BaseTask) return wait;
    if (Array.isArray(wait)) return new All(clock, wait.map((each) => this.#taskFor(each)));
    if (isObservable(wait)) {
      this.#origin.blame(() => checkStream(CALL, "what this script yields", wait));
      return new NextValue(clock, wait);
    }
    const tag = tagOf(wait);
    if (tag === "Generator" || tag === "GeneratorFunction") return new Script(clock, wait, this);
    if (typeof wait === "function" && !tag) {
      return new Condition(clock, () => {
        const holds = wait();
        return holds instanceof Promise ? this.#refuse(holds) : holds;
      });
    }
    this.#refuse(wait);
  }

  #refuse(wait: unknown): never {
    throw this.#origin.error(CALL, `this script yields ${cannotWaitFor(wait)}`);
  }
}

function cannotWaitFor(wait: unknown): string {
  if (typeof wait === "number") return `${wait}, but seconds must be 0 or more.`;
  if (wait instanceof Promise || isAsyncTag(tagOf(wait))) {
    return "a promise or an async function, which is not on simulated time. Await what it needs, " +
      "such as loadImage, at the top of the file, and yield seconds to wait: yield 0.5";
  }
  return `${show(wait)}, which cannot be waited for. Yield seconds, a stream such as sim.ticks$, ` +
    "a condition such as () => score > 9, a script, a scene, an animation, or a list of those.";
}

function generatorOf(body: unknown): Steps<unknown> {
  const isAsync = isAsyncTag(tagOf(body));
  const steps = typeof body === "function" && !isAsync ? body() : body;
  if (tagOf(steps) === "Generator") return steps;
  throw mistake(
    CALL,
    isAsync || steps instanceof Promise
      ? "a script cannot be async, since promises are not on simulated time. Write function* in " +
        "place of async function, and yield in place of await."
      : "give it a generator function, with a star: sim.script(function* () { yield 1; })",
  );
}

const byFunction = new WeakMap<object, Origin>(), bySource = new Map<string, Origin>();

/** Where a script of this kind was first started. A stack for each would cost more than the script. */
function originOf(body: unknown, steps: Steps<unknown>): Origin {
  // The generators of one function share a prototype. A function literal is new each time.
  const kind = Object.getPrototypeOf(steps);
  let origin = byFunction.get(kind);
  if (origin) return origin;
  if (typeof body !== "function") origin = new Origin();
  else if (!(origin = bySource.get(`${body}`))) bySource.set(`${body}`, origin = new Origin());
  byFunction.set(kind, origin);
  return origin;
}
